"""init --from as a command: choosing, paths, marks, and drafts that run."""

import importlib.util
import os
import re
import sys
import unittest

from drafts import DraftTest
from program import ROOT

SUM = """
    float sum(const float *data, long n) {
        float total = 0;
        while (n--) total += data[n];
        return total;
    }
    """
SEVERAL = """
    __device__ int helper(int a) { return a; }
    __global__ void first(float *a, int n);
    namespace x { __global__ void twin(float *a) {} }
    namespace y { __global__ void twin(double *a) {} }
    __global__ void first(float *a, int n) {}
    void launch(float *a, cudaStream_t stream) {}
    void both(int a) {}
    void both(float a) {}
    void any(int a, ...) {}
    struct S { void method(int a) {} };
    int main() {}
    """


class Command(DraftTest):
    def refusal(self, *words):
        message = self.program("init", "new.yaml", *words, status=2).stderr
        self.assertFalse((self.folder / "new.yaml").exists())
        return message

    def test_the_manuals_example(self):
        manual = (ROOT / "docs/init.md").read_text(encoding="utf-8")
        source, description = re.findall(r"(?s)```\w+\n(.*?)```", manual)
        self.assertEqual(self.draft("scale.cu", source), description)
        self.assertIn("the 6 lines marked GUESS, complete the 1 marked FILL IN", self.last.stderr)

    def test_blanks_stop_check_and_run_until_they_are_filled(self):
        self.draft("k.cu", "__global__ void k(const real *a, int n, int mode) { a[blockIdx.x]; }")
        for command in ("check", "run"):
            self.assertRegex(self.program(command, "b.yaml", status=2).stderr,
                             r"b.yaml:8:9: .*\n  line 8: the dtype of real.*\n"
                             r"  line 17: the value of mode\n")
        self.program("check", "b.yaml", "--arg", "real=f16", "--set",
                     "workload.params.mode.value=1")
        self.fill("f64", 2)
        self.assertIn("7 points", self.program("check", "b.yaml").stdout)

    def test_candidates_are_listed(self):
        self.write("k.cu", SEVERAL)
        listed = ("\n  x::twin (kernel, line 3)\n  y::twin (kernel, line 4)\n"
                  "  first (kernel, line 5)\n  launch (launcher, line 6)\n")
        self.write("k.c", "static void s(int n) {}\nvoid a(int n) {}\nvoid b(int n) {}\n")
        self.assertIn("b (function, line 3)\n  s (function, line 1)", self.refusal("--from", "k.c"))
        self.assertIn("--from k.cu:NAME" + listed, self.refusal("--from", "k.cu"))
        self.assertIn("choose one of:" + listed, self.refusal("--from", "k.cu:method"))
        self.draft("k.cu", SEVERAL, "y::twin")
        self.assertEqual(self.dtypes(), ["f64"])

    def test_refusals(self):
        self.write("k.cu", SEVERAL)
        self.write("empty.c", "")
        self.write("k.rs", "fn f() {}")
        for source, saying in (("k.cu:twin", "several definitions"), ("k.cu:both", "overloaded"),
                               ("k.cu:helper", "k.cu:1: helper is a __device__"),
                               ("k.cu:any", "any number of arguments"), ("absent.c", "absent.c"),
                               ("empty.c", "no kernel or function"), ("k.rs", "language")):
            self.assertIn(saying, self.refusal("--from", source))
        self.assertIn("no --gpu", self.refusal("--from", "k.cu:first", "--gpu"))
        self.assertIn("one --from", self.refusal("--from", "k.cu:first", "--from", "k.cu:launch"))

    def test_it_never_overwrites(self):
        source = self.write("sum.c", SUM)
        before = source.read_bytes()
        self.assertIn("exists already",
                      self.program("init", "sum.c", "--from", "sum.c", status=2).stderr)
        self.assertEqual(source.read_bytes(), before)

    def test_the_path_leads_from_the_description_to_the_source(self):
        name = 'src/a: "b" #${c}\u2028é.c'
        self.write(name, "void f(const float *data, long n) {}")
        self.write("deep/er/keep", "")
        os.symlink("deep/er", self.folder / "link")
        self.program("init", "link", "--from", f"{name}:f")
        self.assertIn('source: "../../src/a', (self.folder / "link/benchmark.yaml").read_text())
        self.program("check", "link/benchmark.yaml")

    def test_line_ends_and_encodings_change_nothing(self):
        for name, source in (("k.cu", "#define T \\\n double\n// é \\\nvoid no() {}\n"
                              "__global__ void k(T *a, // first\n int n) {}\n"),
                             ("k.py", "@triton.jit\ndef k(a_ptr, # é\n n):\n  tl.program_id(0)\n")):
            plain = self.draft(name, source)
            for end, encoding in (("\r\n", "utf-8-sig"), ("\r", "cp1252"), ("\r\n", "utf-16")):
                (self.folder / name).write_bytes(source.replace("\n", end).encode(encoding))
                (self.folder / "b.yaml").unlink()
                self.program("init", "b.yaml", "--from", name)
                self.assertEqual((self.folder / "b.yaml").read_text(), plain)

    def test_macros_and_structs_that_multiply_come_to_an_end(self):
        macros = "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(60))
        self.draft("k.c", f'#include "k.c"\n{macros}void f(float *a, int n) {{ M60 }}')
        self.assertEqual(self.dtypes(), ["f32", "i32"])
        structs = "".join(f"struct S{i + 1} {{ S{i} a; }};" for i in range(5000))
        self.write("s.cpp", f"struct S0 {{ int n; }}; {structs} void f(S5000 s) {{}}")
        self.assertIn("too many", self.refusal("--from", "s.cpp"))

    def test_python_is_not_executed(self):
        self.draft("w.py", "open('ran', 'w')\ndef make(n):\n    return lambda: n\n")
        self.assertFalse((self.folder / "ran").exists())


class DraftsRun(DraftTest):
    def test_a_c_function(self):
        self.draft("sum.c", SUM)
        self.assertEqual(self.value("returns"), "{name: result, dtype: f32}")
        self.run_draft("sum")

    def test_a_function_without_const_can_be_verified(self):
        self.draft("f.c", """
            void scale(float *o, float *x, float *w, int n) { while (n--) o[n] = x[n] * w[n]; }
            void bug(float *o, float *x, float *w, int n) { while (n--) o[n] = x[n] + w[n]; }
            """, "scale")
        self.assertEqual(self.verify_draft("function", "${v}", "scale", "bug"), ["ok", "wrong"])

    @unittest.skipUnless(importlib.util.find_spec("numpy"), "NumPy is not installed")
    def test_a_numpy_function_can_be_verified(self):
        self.env.setdefault("PERF_REPORT_PYTHON", sys.executable)
        self.env["OPENBLAS_NUM_THREADS"] = "1"
        self.draft("f.py", """
            import numpy as np
            def softmax(x, axis=None):
                return np.exp(x) / np.exp(x).sum(axis)
            def twin(x): return softmax(x)
            def bug(x): return np.exp(x)
            """, "softmax")
        self.assertEqual(self.value("device"), "cpu")
        self.assertEqual(self.verify_draft("python", "f.py:${v}", "softmax", "twin", "bug"),
                         ["ok", "ok", "wrong"])

    def verify_draft(self, key, value, *lines):
        """Gives each line's status, with the first as the reference."""
        text = re.sub(r"(?m)^plot_name.*", "", self.text) + (
            f"line_arg: v\nline_vals: [{', '.join(lines)}]\nverify: {{against: {lines[0]}}}\n")
        points = self.measure(text.replace(f"{key}: {self.value(key)}", f"{key}: {value}"),
                              "--set", "x_vals=[8]", "--set", "timing.calls=3", status=1)
        return [points[line][0]["status"] for line in lines]

    def test_a_template_with_a_struct_text_and_defaults(self):
        self.draft("f.cpp", """
            #include <cstring>
            namespace lib {
            struct Job { char tag = 3; const double *in; static int none; long n; };
            template <class T, int STEP>
            int f(Job job, T *out, const char *mode, int *log = nullptr, float gain = 2.f) {
                for (long i = 0; i < job.n; i += STEP) out[i] = T(job.in[i]);
                return int(job.n * 1000 + job.tag * 100 + strlen(mode) * 10 + gain) + !!log;
            }
            }""")
        self.fill(1, "fast")
        self.run_draft("f", "--set", "expect=result == 8342")

    def test_a_python_maker(self):
        self.draft("w.py", """
            def helper(a):
                return a + 1

            def make(size, provider, scale=2):
                assert (size, provider) == (8, "mine")
                def call():
                    return helper(size)
                return call
            """)
        self.fill("mine")
        self.run_draft("make", "--device", "cpu")


if __name__ == "__main__":
    unittest.main()
