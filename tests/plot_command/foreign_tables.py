"""What other people's tables look like with no options, read back from the images."""

import itertools
import json
import unittest

from figures import BLUE, FigureTest

GBENCH = ("name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,"
          "error_occurred,error_message\n")
LONG_NAMES = [f"Family-of-models-V{a}-Flash-Instruct-with-a-rather-long-middle-part-Q{b}_XXS-"
              f"and-then-more-that-is-the-same-for-all-of-them-{'x' * 90}"
              for a, b in itertools.product((3, 4), (2, 8))]


def gbench(times):
    return GBENCH + "".join(f'"{name}",10,{ns},{ns},ns,,,,,\n' for name, ns in times)


def is_log(picture):
    return any("log scale" in text for text in picture.texts)


class Axes(FigureTest):
    def test_times_over_decades_get_a_log_axis_in_units_that_fit(self):
        csv = gbench((f"plain/{10 ** i}", 3 * 10 ** i) for i in range(1, 10))
        picture = self.draw(csv)
        self.assertAlmostEqual(picture.y_of("1 µs") - picture.y_of("1 ms"),
                               picture.y_of("1 ms") - picture.y_of("1 s"), delta=1)
        picture = self.draw(csv, "--y-linear")
        self.assertFalse(is_log(picture))
        self.assertIn("s", picture.texts)
        self.assertNotIn("3G", picture.texts)

    def test_so_do_figures_that_would_lie_flat_over_a_linear_x(self):
        self.assertTrue(is_log(self.draw(gbench((f"copy/{i}", 2 ** i) for i in range(8, 25)))))
        self.assertFalse(is_log(self.draw(gbench((f"copy/{i}", i) for i in range(1, 400)))))

    def test_a_bandwidth_stays_linear(self):
        rows = "".join(f"{i},{2 ** i / 1000}\n" for i in range(1, 20))
        self.assertFalse(is_log(self.draw("n,copy (GB/s)\n" + rows)))

    def test_panels_that_would_lie_flat_get_a_log_axis(self):
        def panels(low):
            return "op,n,a (GFLOPS)\n" + "".join(
                f"{op},{n},{y + n}.5\n" for op, y in (("gemm", 900), ("gemv", low))
                for n in (1, 2, 3))
        self.assertTrue(is_log(self.draw(panels(20))))
        self.assertFalse(is_log(self.draw(panels(200))))
        self.assertFalse(is_log(self.draw(panels(20), "--y-linear")))

    def test_so_do_most_lines_and_groups_of_bars(self):
        rows = "".join(f"{n},{n}0.5,0.{n},0.0{n}\n" for n in (1, 2, 3))
        self.assertTrue(is_log(self.draw("n,a (TFLOPS),b (TFLOPS),c (TFLOPS)\n" + rows)))
        csv = "shape,a (ms),b (ms)\ntiny,0.1,0.2\nsmall,1.5,2.5\nlarge,300.5,400.5\n"
        self.assertTrue(is_log(self.draw(csv)))
        self.assertFalse(is_log(self.draw(csv, "--kind", "bars")))

    def test_a_stray_shape_is_not_joined_into_a_sweep(self):
        csv = "rows,cols,a (ms)\n" + "".join(f"{n},{n},2.5\n" for n in (512, 1024, 2048, 4096))
        self.assertIn("rows = cols", self.draw(csv).texts)
        texts = self.draw(csv + "4096,1000,3.5\n").texts
        self.assertLessEqual({"rows", "cols", "1000"}, set(texts))

    def test_uneven_sizes_over_decades_get_a_log_x(self):
        csv = "n,a (ms)\n" + "".join(f"{n},2\n" for n in (1, 3, 10, 50, 100, 700, 1000))
        picture = self.draw(csv)
        self.assertAlmostEqual(picture.x_of("100") - picture.x_of("10"),
                               picture.x_of("1,000") - picture.x_of("100"), delta=1)
        self.assertNotIn("10", self.draw(csv, "--x-linear").texts)

    def test_no_tick_of_a_time_is_in_thousands(self):
        picture = self.draw(gbench((f"a/{2 ** i}", 2 ** i) for i in range(3, 17)))
        self.assertIn("10 µs", picture.texts)


class Gaps(FigureTest):
    def strokes(self, csv, *words):
        """How many pieces the first line is drawn in, and how many points they have."""
        picture = self.draw(csv, *words)
        paths = [each.get("d") for each in picture.root.iter() if each.get("stroke") == BLUE
                 and each.get("d", "").count("L") > 1]
        return paths[0].count("M"), paths[0].count("M") + paths[0].count("L")

    def test_benchmarks_with_sizes_of_their_own_are_whole_lines(self):
        times = [(f"a/{8 ** i}", 5) for i in range(1, 6)]
        times += [(f"b/{10 ** i}", 7) for i in range(1, 5)]
        self.assertEqual(self.strokes(gbench(times)), (1, 5))

    def test_an_empty_cell_stays_a_gap(self):
        rows = "".join(f"{n},{'' if n == 4 else 2.5},1.5\n" for n in range(1, 8))
        self.assertEqual(self.strokes("n,a (ms),b (ms)\n" + rows), (2, 6))

    def test_skipped_rows_do_not_shape_the_chart(self):
        rows = "".join(f"{m},{n},{k},{'2.5' if m == n == k <= 64 and m != 16 else ''}\n"
                       for m, n, k in itertools.product([2 ** i for i in range(1, 10)], repeat=3))
        self.assertEqual(self.strokes("M,N,K,a (ms)\n" + rows), (2, 5))
        texts = self.picture().texts
        self.assertIn("M = N = K", texts)
        self.assertNotIn("512", texts)
        self.assertIn("Left out: 723 skipped rows", texts)
        self.assertIn("M: 64, N: 64, K: 64\t2.5", (self.folder / "out/index.html").read_text())


class Names(FigureTest):
    def assert_cut_and_distinct(self, picture):
        cut = [text for text in picture.texts if "…" in text]
        self.assertEqual((len(cut), len(set(cut))), (4, 4), cut)

    def test_shortened_panel_titles_differ(self):
        rows = "".join(f"{name},{n},2\n" for name in LONG_NAMES for n in (1, 2, 3))
        self.assert_cut_and_distinct(self.draw("model,n,a (ms)\n" + rows, "--x", "model,n"))

    def test_long_titles_of_narrow_panels_keep_their_values(self):
        rows = "".join(f"{a},{b},{c},{n},2.5\n" for a, b, c, n in
                       itertools.product((1, 2), (3, 4), (5, 6), (10, 20, 30)))
        names = "number_of_processes,number_of_threads,repetitions"
        texts = self.draw(f"{names},n,a (ms)\n" + rows, "--x", f"{names},n").texts
        self.assertLessEqual({"2, 3, 6", "Panels: " + names.replace(",", ", ")}, set(texts))

    def test_shortened_legend_entries_differ(self):
        csv = "n," + ",".join(LONG_NAMES) + "\n1,1.5,2.5,3.5,4.5\n2,1.5,2.5,3.5,4.5\n"
        self.assert_cut_and_distinct(self.draw(csv, "--x", "n"))

    def test_shortened_categories_differ_in_a_later_column_too(self):
        rows = "".join(f"{'ab'[i % 2]},{name},2\n" for i, name in enumerate(LONG_NAMES))
        self.assert_cut_and_distinct(self.draw("gpu,model,a (ms)\n" + rows, "--x", "gpu,model"))

    def test_a_long_list_gets_a_taller_image_unless_a_size_is_given(self):
        names = [f"kernel_with_the_number_{i}" for i in range(100)]
        csv = "name,a (ms)\n" + "".join(f"{name},2.5\n" for name in names)
        picture = self.draw(csv)
        self.assertLessEqual(set(names), set(picture.texts))
        self.assertNotIn("too full", self.last.stderr)
        self.assertEqual(self.draw(csv, "--size", "960x540").root.get("height"), "540")

    def test_dozens_of_lines_are_named_with_their_figures_in_a_heatmap(self):
        names = [f"sort_{i}" for i in range(50)]
        csv = "n," + ",".join(f"{name} (ms)" for name in names) + "\n" + "".join(
            f"{n}," + ",".join(str(100 * n + i) for i in range(50)) + "\n" for n in (1, 2, 3))
        self.assertLessEqual({*names, "349"}, set(self.draw(csv, "--x", "n").texts))


class Sentences(FigureTest):
    def test_statistics_and_parts_are_not_rivals(self):
        for first, second, are_rivals in (
                ("p50", "p99", False), ("ttft", "tpot", False), ("kernel", "total", False),
                ("forward", "backward", False), ("ours p99", "torch p99", True),
                ("P100", "V100", True), ("max-autotune", "eager", True)):
            rows = "".join(f"{n},{first},1.5\n{n},{second},4.5\n" for n in (1, 2))
            self.draw("n,what,ms\n" + rows, "--x", "n", "--line", "what", "--value", "ms")
            self.assertIn(f"{first} is 3.00× as fast" if are_rivals else f"Result: {first}: 1.5",
                          self.last.stdout)

    def test_lines_far_apart_within_noise_are_no_tie(self):
        self.draw("n,a (ms),b (ms)\n1,10 ± 9,20 ± 9\n2,10 ± 9,20 ± 9\n")
        self.assertIn("Result: a and b are too noisy to tell which is better.", self.last.stdout)

    def test_a_long_tuning_table_says_where_its_extremes_are(self):
        rows = "".join(f"{m},{n},{k},{m * m * 1000 + n * 10 + k}000\n"
                       for m, n, k in itertools.product((2, 1, 4, 3), repeat=3))
        self.draw("M,N,K,ns\n" + rows, "--x", "M,N,K")
        self.assertIn("Result: 1.01 ms to 16 ms. It is lowest at M=1, N=1, K=1, and highest at "
                      "M=4, N=4, K=4.", self.last.stdout)


class Families(FigureTest):
    def test_names_that_form_a_grid_get_a_colour_for_each_family(self):
        names = [f"{family}/d{n}" for family in ("ryu", "fmt") for n in (10, 1, 2, 3)] + ["ryu"]
        picture = self.draw(gbench((name, 100 + i) for i, name in enumerate(names)))
        self.assertLessEqual({"ryu", "fmt", "none"}, set(picture.texts))
        self.assertLess(picture.x_of("d3"), picture.x_of("d10"))
        self.assertIn("ryu/d10,", (self.folder / "out" / "t.csv").read_text())

    def test_names_that_share_no_cases_stay_a_list(self):
        picture = self.draw(gbench((f"f{i % 2}/d{i}", 100 + i) for i in range(8)))
        self.assertIn("f1/d7", picture.texts)

    def test_two_clocks_get_a_panel_each_and_no_winner(self):
        picture = self.draw("Name,Run Name,Real Time (ns),CPU Time (ns)\n" + "".join(
            f"{family}/{n},{family}/{n},{n * 2}.5,{n}.5\n"
            for family in ("naive", "tiled") for n in (64, 128, 256)))
        self.assertEqual([picture.texts.count(text) for text in ("tiled", "128")], [1, 2])
        self.assertNotIn("leads", self.last.stdout)
        self.assertEqual(self.last.stdout.count("tiled/128"), 1)

    def test_what_is_compared_shares_a_panel_with_several_lines_too(self):
        picture = self.draw("impl,n,heads,dtype,forward_ms,backward_ms\n" + "".join(
            f"{impl},{n},{heads},{dtype},{n}.5,{n * 2}.5\n"
            for impl, heads, dtype, n in itertools.product(
                ("torch", "triton"), (1, 2, 3, 4), ("bf16", "fp32"), range(1, 7))))
        self.assertIn("forward_ms, impl=triton", picture.texts)

    def test_long_names_go_in_the_legend_and_not_in_narrow_titles(self):
        models = [f"some-maker/Some-Model-3-{size}B" for size in (1, 8, 70, 405)]
        picture = self.draw("Model,Length,Batch Size,Latency (ms)\n" + "".join(
            f"{model},{n},{batch},{n}.5\n"
            for model, batch, n in itertools.product(models, (1, 16), (128, 256, 512, 1024, 2048))))
        self.assertIn(f"Model={models[2]}", picture.texts)
        self.assertNotIn("…", "".join(picture.texts))


class Labelling(FigureTest):
    def relabelled(self, figure, unit):
        """The figure of an unlabelled point that took 1 ms, after --ylabel."""
        self.draw("n,a\n1,0.5\n", "--x", "n")
        record = self.record("t")
        record["ylabel"] = None
        record["points"][0].update(y=figure, seconds=0.001)
        self.write("own/t.json", json.dumps(record))
        self.plot("own/t.json", "--ylabel", unit)
        return self.record("t")["points"][0]["y"]

    def test_figures_of_the_users_own_stay_as_they_are(self):
        self.assertEqual(self.relabelled(0.1, "ms"), 0.1)
        self.assertEqual(self.relabelled(250, "GB/s"), 250)

    def test_figures_that_are_the_recorded_times_are_converted(self):
        self.assertAlmostEqual(self.relabelled(1, "us"), 1000)


if __name__ == "__main__":
    unittest.main()
