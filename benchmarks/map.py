"""What the map of a built site downloads before it is drawn, and how smoothly it pans."""

from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Request

from benchmarks.browser import chromium, serving

_FRAMES = 120
_PAN = """async (frames) => {
  const stage = document.querySelector(".ps-stage");
  const start = performance.now();
  for (let frame = 0; frame < frames; frame++) {
    stage.dispatchEvent(new KeyboardEvent("keydown", { key: frame % 8 < 4 ? "ArrowLeft" : "ArrowRight" }));
    await new Promise(requestAnimationFrame);
  }
  return (1000 * frames) / (performance.now() - start);
}"""


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    with chromium() as browser, serving(parser.parse_args().site) as server:
        for width, height, ratio in ((1440, 900, 1), (390, 844, 3)):
            page = browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=ratio)
            requests: list[Request] = []
            page.on("request", partial(list.append, requests))
            page.goto(f"{server.url}map.html")
            page.wait_for_selector("[data-state=ready] [data-view=still]")
            size = sum(server.gzipped_size(urlsplit(request.url).path) for request in requests)
            rates = []
            for _ in range(3):
                rates.append(f"{page.evaluate(_PAN, _FRAMES):.0f}")
                for _ in range(2):
                    page.press(".ps-stage", "+")
            print(
                f"{width} × {height}: {size / 1000:.0f} kB with gzip; {', '.join(rates)} frames a second, far to near"
            )
            page.close()


if __name__ == "__main__":
    main()
