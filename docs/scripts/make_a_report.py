"""Write docs/playing/a-report.md: python docs/scripts/make_a_report.py"""

from pathlib import Path

from skirmish import load_setup, play_crawl
from skirmish.render.report.formats import report_markdown

ARMY, SEED = "orcs", 6

if __name__ == "__main__":
    crawl = play_crawl(load_setup(army=ARMY), SEED)
    command = f"skirmish crawl --army {ARMY} --seed {SEED} --report report.md"
    page = f"A battle report, as `{command}` writes it.\n\n"
    page += report_markdown(crawl.setup, crawl.summary, crawl.events)
    (Path(__file__).parents[1] / "playing" / "a-report.md").write_text(page, "utf-8")
