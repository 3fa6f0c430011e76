"""Reading a report in a real browser: links, filters, the address, copying, phones and profiles."""

import json
import os
import pathlib
import subprocess
import tempfile
import unittest

import chromium

SWEEP = "#chart-sweep"
FIGURES = f"{SWEEP} .measure:not([id]) table"
COUNTERS = {name: {"unit": "%", "chart": name == "occupancy"} for name in (
    "l2_hit_rate", "achieved_occupancy", "tensor_utilisation", "occupancy")}


def launch(name, seconds):
    return {"name": name, "count": 1, "seconds": seconds, "grid": [64, 2, 1], "block": [256, 1, 1],
            "registers": 40, "shared_bytes": 1024, "local_bytes": 96, "occupancy": 75, "waves": 0.5}


def sweep_point(size, line, y):
    kernels = [launch("sum<b>", 2e-6), launch("scale", 6e-6)] if line == "Plain" else []
    return {"x": {"size": size}, "line": line, "status": "ok", "y": y, "y_min": y - 58,
            "y_max": y + 50, "seconds": 1e-5, "percent_of_peak": y / 40, "launches": kernels,
            "samples": 100, "precision": 0.001, "sm_mhz": 1980, "power_w": 300,
            "flags": ["throttled"] * (y == 1990), "measures": dict.fromkeys(COUNTERS, 50),
            **({"bound": "memory", "bound_evidence": "It moves <much>."} if kernels else {})}


def chart(name, lines, points, **more):
    return {"format": 1, "plot_name": name, "x_names": ["size"], "line_names": lines,
            "ylabel": "GB/s", "better": "higher", "points": points, **more}


def plain_point(size, line, y):
    return {"x": {"size": size}, "line": line, "status": "ok", "y": y}


RECORDS = [
    chart("sweep", ["Fused", "Plain"],
          [sweep_point(size, line, y / (1 + (line == "Plain")))
           for size, y in [(1 << 16, 1200), (1 << 20, 1990), (1 << 24, 1600)]
           for line in ("Fused", "Plain")],
          x_log=True, measures=COUNTERS, y_from=["time"], date="2026-03-01T10:00:00Z"),
    chart("spike", ["Long"],
          [plain_point(6000 + n, "Long", 5000 if n == 656 else 1000.1 + n % 2 * 0.3)
           for n in range(1, 700)],
          date="2026-03-04T11:00:00Z", device={"backend": "cpu", "sm_count": 8}),
    chart("crowd", [f"L{n}" for n in range(30)],
          [plain_point(size, f"L{n}", 10 + n) for size in (1, 2) for n in range(30)]),
    chart("cells", ["Only"],
          [{**plain_point(0, "Only", 10 * m + n), "x": {"M": m, "N": n}}
           for m in (1, 2, 3) for n in (1, 2, 3)], x_names=["M", "N"], looks={"kind": "heatmap"})]


class Reader(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        for record in RECORDS:
            pathlib.Path(scratch.name, f"{record['plot_name']}.json").write_text(json.dumps(record))
        subprocess.run([os.environ["PERF_REPORT"], "plot", "sweep.json", "spike.json", "crowd.json",
                        "cells.json", "-o", "out", "--scale", "0.25"], cwd=scratch.name,
                       capture_output=True, check=True)
        cls.index = pathlib.Path(scratch.name, "out/index.html")
        cls.browser = chromium.Browser()
        cls.addClassCleanup(cls.browser.close)

    def open(self, **options):
        page = self.browser.open(self.index, **options)
        self.addCleanup(page.close)
        self.addCleanup(lambda: self.assertEqual(page.errors(), []))
        return page

    def sizes(self, page, table=FIGURES):
        return page.each(f"{table} tbody tr:not([hidden])", "e.cells[0].textContent")

    def in_view(self, page, selector):
        page.wait_for(f"""(box => box.height > 0 && box.top >= 0 && box.top < innerHeight)(
            document.querySelector({json.dumps(selector)}).getBoundingClientRect())""")

    def test_what_it_says_without_scripts(self):
        page = self.open(scripts=False)
        self.assertEqual(page.each("main > [id]", "e.id")[:3],
                         ["contents", "attention", "chart-sweep"])
        sentence = ("Fused is 2.00× as fast as Plain. Fused reaches 50% of the device's peak. "
                    "1 of 6 figures is flagged (throttled).")
        self.assertEqual([page.each(".cards small")[0], page.each(".result")[0]], [sentence] * 2)
        self.assertIn("1 Mar 2026 to 4 Mar 2026 (some charts)", page.each(".provenance dd"))
        self.assertIn("backend: cpu · cores: 8", page.each("#method dd"))
        self.assertEqual(set(page.each(".downloads a", "e.target")), {"_blank"})
        self.assertEqual(page.each("#chart-spike td:nth-child(2)")[:2], ["1000.4", "1000.1"])
        targets = page.each("a[href^='#']", "!!document.getElementById(e.hash.slice(1))")
        self.assertEqual(set(targets), {True})
        copied = page.evaluate(f"""getSelection().selectAllChildren(
            document.querySelector("{FIGURES} tbody tr")); String(getSelection())""")
        self.assertEqual(copied.split(), ["64Ki", "1200", "600.0"])

        self.assertEqual(page.each(".kernels code"), ["sum<b>", "scale"])
        self.assertEqual(page.each(".parts span", "Math.round(100 * e.offsetWidth / "
                                   "e.parentNode.offsetWidth)"), [20, 60] * 3)
        self.assertEqual(page.each(".profile > .scroll tbody tr:first-child .text"),
                         ["memory", "It moves <much>."])
        self.assertEqual(page.each(".profile details tbody tr:nth-child(2) td"),
                         "64Ki|2. scale|6.00|60.0|1|64×2|256|40|1024|96|75.0|0.50".split("|"))

    def test_figures_are_in_view_beside_a_screenful_of_x_columns(self):
        folder = self.index.parents[1]
        names = [f"a_long_setting_{i}" for i in range(14)]
        for name, lines in (("narrow", ["A"]), ("broad", [f"Line number {i}" for i in range(9)])):
            points = [{**plain_point(0, line, 77), "x": dict.fromkeys(names, n)}
                      for n in (1, 2) for line in lines]
            (folder / f"{name}.json").write_text(
                json.dumps(chart(name, lines, points, x_names=names)))
        subprocess.run([os.environ["PERF_REPORT"], "plot", "narrow.json", "broad.json", "-o",
                        "wide", "--scale", "0.25"], cwd=folder, capture_output=True, check=True)
        page = self.browser.open(folder / "wide/index.html")
        self.addCleanup(page.close)
        for name in ("narrow", "broad"):
            page.wait_for(f"""(row => {{
                row.cells[0].scrollIntoView({{block: "center"}});
                const {{x, y}} = row.cells[14].getBoundingClientRect();
                return document.elementFromPoint(x + 5, y + 5) === row.cells[14];
            }})(document.querySelector("#chart-{name} tbody tr"))""")

    def test_copying_and_tooltips(self):
        page = self.open()
        copied = page.evaluate(f"""{{
            getSelection().selectAllChildren(document.querySelector("{FIGURES} tbody"));
            const event = new ClipboardEvent("copy", {{clipboardData: new DataTransfer()}});
            document.dispatchEvent(event);
            event.clipboardData.getData("text/plain"); }}""")
        self.assertEqual(copied.splitlines()[1], "1048576\t1990\t995.0")

        page.hover(f"{SWEEP} .wide")
        self.assertEqual(page.each(".tip:not([hidden]) > *")[:3], [
            "size: 1Mi", "Fused1990GB/s(1932 to 2040)", "49.8% of peak, throttled"])
        page.hover("#chart-cells .wide", across=0.75)
        self.assertEqual(page.each(".tip:not([hidden]) b"), ["M: 3, N: 2", "32.00"])
        page.hover("#chart-crowd .wide", across=0.2)
        shown = page.each(".tip:not([hidden]) span")
        [rest] = page.each(".tip:not([hidden]) > small")
        self.assertIn(f"and {30 - len(shown)} more lines", rest)
        page.evaluate("document.querySelector('#chart-crowd .drawing').focus()")
        page.press("ArrowRight")
        reached = set()
        for _ in range(6):
            reached |= set(page.each("#chart-crowd .tip span"))
            page.press("ArrowDown")
        self.assertEqual(len(reached), 30)
        self.assertIn("size: 6,656\t5000.0", page.each("#chart-spike figure", "e.dataset.tips")[0])

    def test_filters_and_links(self):
        page = self.open()

        def find(where, text):
            page.evaluate(f"""(e => {{ e.value = {json.dumps(text)};
                e.dispatchEvent(new Event("input")); }})(document.querySelector("{where}"))""")

        for text in ("1Mi", "1048576", "1,048,576", "2^20", "2²⁰", "1 MiB", "size=1Mi",
                     "size: 1Mi", "throttled"):
            find(f"{SWEEP} .find-row", text)
            self.assertEqual(self.sizes(page), ["1Mi"], text)
        for text in ("6,656", "6656", "6.5Ki"):
            find("#chart-spike .find-row", text)
            self.assertEqual(self.sizes(page, "#chart-spike"), ["6,656"], text)
        find(f"{SWEEP} .find-row", "zebra")
        page.click(f"{SWEEP} .choices a:nth-child(2)")
        find("#find-chart", "yak")
        self.assertEqual(page.each(".nothing:not(:empty)"),
                         ["No chart matches “yak”.", "No row matches “zebra”."])

        page.click("#attention summary")
        page.click("#attention a[href*='point']")
        self.in_view(page, "td:target")
        self.assertIn("1990", page.each("td:target")[0])
        page.click("td:target .badge")
        self.in_view(page, "li:target")
        self.assertIn("timing.cooldown", page.each("li:target")[0])

    def test_the_address_holds_the_view(self):
        def view(page):
            return (page.each(f"{SWEEP} .measure:not([id]) .controls button", "e.ariaPressed"),
                    len(page.each(f"{SWEEP} .measure:not([id]) .drawing .off")) > 0,
                    self.sizes(page))

        page = self.open()
        first = view(page)
        page.click(f"{SWEEP} [data-line='1']")
        page.click(f"{SWEEP} [data-axis='x']")
        second = view(page)
        page.click(f"{FIGURES} th:nth-child(2)")
        page.type(f"{SWEEP} .find-row", "mi")
        last = (["true", "false", "false", "false"], True, ["16Mi", "1Mi"])
        self.assertEqual(view(page), last)
        query, fragment = page.evaluate("[location.search, location.hash.slice(1)]")
        linked = self.open(query=query, fragment=fragment)
        self.assertEqual(view(linked), last)
        self.in_view(linked, f"{SWEEP} h2")
        unfiltered = (*last[:2], ["64Ki", "16Mi", "1Mi"])
        for steps, expected in [(-1, unfiltered), (-1, second), (-2, first)]:
            page.go(f"history.go({steps})")
            self.assertEqual(view(page), expected)
        odd = self.open(query="?chart-sweep.table1.sort=99&chart-sweep.x=no&chart-sweep.hide=%3C")
        self.assertEqual(view(odd), first)

    def test_phones(self):
        page = self.open(width=390, height=800, dark=True)
        box = f"document.querySelector('{SWEEP} > details:last-of-type .scroll')"
        page.evaluate(f"{box}.parentNode.open = true")
        page.wait_for(f"{box}.parentNode.querySelector('.more').textContent.includes('more')")
        hit = page.evaluate(f"""{box}.scrollIntoView(); {box}.scrollLeft = 1000;
            [...{box}.querySelector("tbody tr").cells].slice(0, 2).map((cell) => {{
                const {{x, y}} = cell.getBoundingClientRect();
                return document.elementFromPoint(x + 5, y + 5)?.textContent; }})""")
        self.assertEqual(hit, ["64Ki", "Fused"])
        self.assertEqual(page.each(f"{SWEEP} .profile td.prose", "e.getBoundingClientRect().right "
                                   "<= e.closest('.scroll').getBoundingClientRect().right + 1"),
                         [True] * 3)
        self.assertEqual(page.each(".terms b"), ["sector", "wave", "bank conflict"])
        for width in (390, 568, 600, 667, 844, 950):
            page.resize(width, 390)
            self.assertLessEqual(page.evaluate("document.documentElement.scrollWidth"), width)
            sizes = page.each(f"{SWEEP} .measure:not([id]) .drawing svg",
                              "11 * e.getBoundingClientRect().width / e.viewBox.baseVal.width")
            [smallest_text] = [size for size in sizes if size]
            self.assertGreaterEqual(smallest_text, 9.5, width)
            page.evaluate(f"document.querySelector('{SWEEP} [data-axis]').click()")


if __name__ == "__main__":
    chromium.find_or_skip()
    unittest.main()
