"""Small packs, written for a test."""

import zipfile

RULES = """
[traits.barbed]
cv = 1
triggers = [{ on = "hits", do = [{ gain = "sore", to = "other" }] }]

[traits.sore]
kind = "condition"
harmful = true

[traits.wand]
kind = "item"
price = 50
grants = ["zap"]

[actions.zap]
target = { side = "enemy", within = 8 }
do = [{ hit = 4 }, { gain = "sore" }]
"""
FILES = {
    "rules/powers.toml": RULES,
    "armylists/briars.toml": """name = "Briars"
figures = [{ roll = "1-6", name = "Briar", rep = 3, traits = ["barbed"] }]""",
    "rosters/pruners.toml": """name = "Pruners"
figures = [
  { name = "Ada", rep = 5, hardiness = 2, star = true, traits = ["wand"] },
  { name = "Hand", rep = 4, count = 2, weapons = ["axe"] },
]""",
    "scenarios/thicket.toml": 'party = "pruners"\narmy = "briars"\nturn_limit = 40',
}


def write_pack(parent, name="hedge", changes=(), manifest="", files=FILES):
    for file, text in {
        "pack.toml": f'name = "{name}"\n{manifest}',
        **files,
        **dict(changes),
    }.items():
        path = parent / name / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    return parent / name


def zipped(folder, top="", extra=()):
    path = folder.with_suffix(".zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in folder.rglob("*.*"):
            archive.write(file, top + file.relative_to(folder).as_posix())
        for name, data in extra:
            archive.writestr(name, data)
    return path
