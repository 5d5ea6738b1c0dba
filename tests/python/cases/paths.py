import os
import sys
from pathlib import Path

for path in Path(), Path("/"), Path("a//b/./c.tar.gz"), Path("/x", "..", ".hidden"), "a" / Path("b") / "/c.":
    print(repr(path), path.parts, [path.name, path.stem, path.suffix], path.parent, list(path.parents))

here = Path(__file__).resolve().parent
level = here / "data" / "level.txt"
print(here == Path.cwd(), level.exists(), level.is_dir(), level.parent.is_dir(), level.with_suffix(".map").name)
print(level.read_text() == open(level).read(), os.path.basename(level), os.path.join(Path("a"), Path("b")))

saves = Path("saves/old")
saves.mkdir(parents=True)
saves.mkdir(exist_ok=True)
print((saves / "b.txt").write_text("12"), saves.joinpath("a.dat").write_text(""), sorted(saves.iterdir()))
with (saves / "b.txt").open("a") as file:
    file.write("3")
print([(path.name, path.read_text()) for path in saves.glob("*.txt")], f"{saves}", {saves: 1}[Path("saves/old/")])
(saves / "b.txt").unlink()
for mistake in (saves / "b.txt").read_text, saves.mkdir, lambda: Path(1):
    try:
        mistake()
    except Exception as error:
        print(type(error).__name__, error)

print(sys.modules["os"] is os, "pathlib" in sys.modules, sys.modules[__name__].saves)
Row = list[int]
print(Row("ab"), dict[str, Row](a=1))
