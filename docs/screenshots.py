"""Retakes the manual's pictures by playing the demo in Chromium.

uv run --extra demo --group screenshots python docs/screenshots.py
"""

import io
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).with_name("images")


class Visitor:
    def __init__(self, page, pause):
        self.page, self.pause = page, pause

    def command(self, name, /, **options):
        page = self.page
        page.get_by_role("textbox", name="Message", exact=True).fill(f"/{name}")
        page.get_by_role("option", name=f"/{name} ").first.click()
        for option, value in options.items():
            more = page.get_by_role("button", name=re.compile(r"^\+\d+ (more|options?)"))
            choice = page.get_by_role("option", name=re.compile(f"^{option} "))
            field = page.locator(f'[data-option="{option}"]')
            if field.count():  # it is required
                field.last.click()
            else:
                if not choice.count():
                    more.click()
                choice.click()
            page.keyboard.type(str(value))
            page.wait_for_timeout(500)
            page.keyboard.press("Tab")
        self.click(page.get_by_role("button", name="Send", exact=True))

    def press(self, label, message=None):
        name = re.compile(f"^\\W*{label}$")
        self.click((message or self.page).get_by_role("button", name=name).last)

    def choose(self, option, menu=-1):
        self.page.get_by_role("article").last.get_by_role("combobox").nth(menu).click()
        self.click(self.page.get_by_role("option", name=option).last)

    def become(self, member):
        with self.page.expect_response(re.compile("/action")):
            self.page.get_by_label("Viewing as").select_option(label=member)
        self._settle()

    def picture(self, back=1):
        message = self.page.get_by_role("article").nth(-back)
        self.page.mouse.move(0, 0)
        return Image.open(io.BytesIO(message.screenshot()))

    def click(self, button):
        with self.page.expect_response(re.compile("/action")):
            button.click()
        self._settle()

    def _settle(self):
        self.page.wait_for_timeout(self.pause)
        self.page.wait_for_function("() => window.simcordPreview.ready")


@contextmanager
def visit(width, pause=600):
    command = [Path(sys.executable).with_name("cheatdice"), "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            url = demo.stdout.readline().split()[-1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": width, "height": 1700})
                page.goto(url)
                page.wait_for_function("() => window.simcordPreview?.ready")
                yield Visitor(page, pause)
        finally:
            demo.terminate()


def side_by_side(pictures):
    size = sum(each.width for each in pictures), max(each.height for each in pictures)
    sheet, left = Image.new("RGB", size, pictures[0].getpixel((1, pictures[0].height - 2))), 0
    for picture in pictures:
        sheet.paste(picture, (left, 0))
        left += picture.width
    return sheet


def daily_case():
    """Watch everyone, then the strongest, and accuse them."""
    with visit(width=420, pause=1500) as visitor:
        visitor.command("daily")
        suspects = ["Fox", "Owl", "Cat", "Toad"]
        for suspect in suspects:
            visitor.press(f"Watch {suspect}")
        for looks_left in (2, 1, 0):
            text = visitor.page.get_by_role("article").last.inner_text()
            strengths = re.findall(r"\d seen.* strength (\d+)%", text)
            _, strongest = max(zip(map(int, strengths), suspects, strict=True))
            if looks_left:
                visitor.press(f"Watch {strongest}")
        case = visitor.picture()
        visitor.choose(f"Accuse {strongest}")
        side_by_side([case, visitor.picture()]).save(IMAGES / "daily.png", optimize=True)


def duels():
    """Challenge every loss until one is a catch. Then play on, and audit the house."""
    with visit(width=420) as visitor:
        visitor.command("play")
        board, pictures = visitor.page.get_by_role("article").last, []
        challenge = board.get_by_role("button", name=re.compile("Challenge round"))
        while "Caught" not in board.inner_text():
            if challenge.count():
                pictures = [visitor.picture()]
                visitor.click(challenge)
            else:
                visitor.press("Roll")
        pictures.append(visitor.picture())
        for _ in range(30):
            visitor.press("Roll ×10")
        visitor.press("Audit the house")
        side_by_side([*pictures, visitor.picture()]).save(IMAGES / "caught.png", optimize=True)
        visitor.press("End")
        visitor.command("play", mystery="True")
        for _ in range(6):
            visitor.press("Roll")
        board = visitor.picture()
        for label in ("Cheating", "Roll", "Roll", "Roll", "End", "Reveal"):
            visitor.press(label)
        side_by_side([board, visitor.picture()]).save(IMAGES / "mystery.png", optimize=True)


def inside_job():
    """Four members at a phone's width. The cheat nudges two rolls, and is voted out."""
    members, pictures = ["admin", "alice", "bob", "carol"], {}
    with visit(width=380, pause=300) as visitor:
        visitor.command("insidejob")
        board = visitor.page.get_by_role("article").nth(1)
        for member in members[1:]:
            visitor.become(member)
            visitor.press("Join")
        visitor.press("Start")
        for member in members:
            visitor.become(member)
            visitor.press("Open my card")
            if "are the cheat" in visitor.page.get_by_role("article").last.inner_text():
                visitor.choose("Nudge")
                cheat, pictures["card"] = member, visitor.picture()
            visitor.press("Ready")
        board.get_by_text("Who is the cheat?").wait_for(timeout=40_000)
        pictures["board"] = Image.open(io.BytesIO(board.screenshot()))
        for member in members:
            visitor.become(member)
            visitor.press("Go to the table")
            accused = next(each for each in (cheat, *members) if each != member)
            visitor.choose(f"{accused}, round {members.index(member) + 1}", menu=0)
            visitor.choose(accused)
        pictures["reveal"] = visitor.picture()
        side_by_side(list(pictures.values())).save(IMAGES / "insidejob.png", optimize=True)


def group_rolls():
    """Three members and two creatures take turns into a second round. Then all make a check."""
    members = ["admin", "alice", "bob"]
    with visit(width=380) as visitor:
        for bonus, member in enumerate(reversed(members)):
            visitor.become(member)
            visitor.command("saved add", name="dex", dice=bonus + 1)
        pictures = []
        for options, turns in (
            ({"dice": "1d20+dex", "label": "Initiative", "others": "2x Wolf 1d20+2"}, 10),
            ({"dice": "1d20+dex dc12", "label": "Sneak past"}, 0),
        ):
            visitor.command("group", **options)
            card = visitor.page.get_by_role("article").filter(has_text=options["label"]).first
            for member in reversed(members):
                visitor.become(member)
                visitor.press("Roll", card)
            for _ in range(turns):
                visitor.press("Next", card)
            visitor.page.mouse.move(0, 0)
            pictures.append(Image.open(io.BytesIO(card.screenshot())))
        side_by_side(pictures).save(IMAGES / "group.png", optimize=True)


if __name__ == "__main__":
    for scene in (daily_case, duels, inside_job, group_rolls):
        if scene.__name__ in sys.argv or len(sys.argv) == 1:
            scene()
