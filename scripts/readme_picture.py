"""Record the README's animation from the real app: `python -m scripts.readme_picture`."""

import io

from PIL import Image

from tests.harness.page import Tab, chromium
from tests.harness.server import ROOT, Server

FRAMES = {"Underfit": 6, "Good fit": 12, "Overfit": 22}
FRAME_MILLISECONDS, PAUSE_MILLISECONDS = 160, 1800


def main() -> None:
    pictures, durations = [], []
    with Server() as server, chromium() as browser:
        # Reduced motion stops the stage playing by itself, so that each frame can be posed.
        tab = Tab(browser, server.url, more=False, reduced_motion="reduce").open()
        for preset, count in FRAMES.items():
            scrubber = tab.press(preset).slider("Iteration")
            last = int(scrubber.get_attribute("max") or 0)
            for step in range(1, count + 1):
                scrubber.fill(str(last * step // count))
                scrubber.blur()
                pictures.append(Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB"))
                durations.append(PAUSE_MILLISECONDS if step == count else FRAME_MILLISECONDS)
        tab.press("Try it on new points").button("Back to its own points").blur()
        pictures.append(Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB"))
        durations.append(2 * PAUSE_MILLISECONDS)
    # Start on the overfit's mistakes, which is all that a viewer without animation shows.
    pictures, durations = [pictures[-1], *pictures[:-1]], [durations[-1], *durations[:-1]]
    path = ROOT / "docs" / "playground.webp"
    pictures[0].save(path, save_all=True, append_images=pictures[1:], duration=durations, loop=0, quality=80)


if __name__ == "__main__":
    main()
