import csv

rows = [["name", "score"], ["Ann, Jr", 3], ['say "hi"', 2.5], ["two\nlines", None], [], [""], [True, " x"]]
for style in {}, {"delimiter": ";", "lineterminator": "\n"}, {"quoting": csv.QUOTE_ALL, "quotechar": "'"}:
    with open("scores.csv", "w", newline="") as file:
        writer = csv.writer(file, **style)
        print(writer.writerow(rows[0]), writer.writerows(rows[1:]))
    print(repr(open("scores.csv", newline="").read()), repr(open("scores.csv").read()))
    reader = csv.reader(open("scores.csv", newline=""), **style)
    print(next(reader), list(reader), reader.line_num)

print(list(csv.reader(['a,"b"c,d"e",', ",", "", '"open', "end"])))
print(list(csv.reader(['a,  "b, c", d'], skipinitialspace=True)))
print(list(csv.reader(['1,"2",,3e1'], quoting=csv.QUOTE_NONNUMERIC)), list(csv.reader(['"a",b'], quoting=csv.QUOTE_NONE)))

with open("scores.csv", "w", newline="") as file:
    writer = csv.DictWriter(file, ["name", "score"], restval=0, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows([{"name": "Bo"}, {"score": 4, "name": "Cy"}])
with open("scores.csv", "a") as file:
    file.write("\nDi\nEd,1,2,3\n")
reader = csv.DictReader(open("scores.csv"))
print(reader.fieldnames, list(reader), reader.line_num, list(csv.DictReader([])))
print(list(csv.DictReader(["1;2"], fieldnames=["a"], restkey="more", delimiter=";")))

for mistake in (
    lambda: writer.writerow({"age": 1}),
    lambda: csv.writer(file).writerow(5),
    lambda: csv.writer(file).writerow([5]),
    lambda: csv.writer("scores.csv"),
    lambda: csv.reader([], delimiter=", "),
    lambda: list(csv.reader([1])),
    lambda: list(csv.reader(["a\nb"])),
    lambda: csv.writer(file, quoting=csv.QUOTE_NONE).writerow(["a,b"]),
):
    try:
        print(mistake())
    except Exception as error:
        print(type(error).__name__, error)
