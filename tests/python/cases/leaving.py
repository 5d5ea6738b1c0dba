import sys

sys.stdout.write("no newline, ")
print("then one", file=sys.stdout)
try:
    sys.exit(3)
except Exception:
    print("not reached")
except SystemExit as leaving:
    print(leaving.code)
sys.exit("bye")
