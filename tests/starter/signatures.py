"""What init --from makes of each form of signature."""

import unittest

from drafts import DraftTest

EACH_THREAD = "{ int i = blockIdx.x * blockDim.x + threadIdx.x; }"


class Roles(DraftTest):
    def test_a_pointers_role_follows_what_the_body_does(self):
        bodies = {
            "input": ["s += P[i] * P[i]", "s = 2 * *P", "if (P[i] >= 0 && P[0] == 1) s++",
                      "s = P[i] - -1", "o.P = P[0]", "float *r = P + n; s = r[i]", "s = m & P[i]",
                      "copy(t, P)", "memcpy(t, P, n)", "s = _mm_loadu_ps(&P[i])", "t[P[i]] = 1"],
            "output": ["P[i] = 1", "if (n) *P++ = 1", "*(P + i) = 1", "((float4 *)P)[i].x = 1",
                       "reinterpret_cast<float4 *>(P + n)[i] = v", "float *w = &P[n]; w[i] = 1",
                       "P += n; P[i] = 1", "copy(P + 1, t)", "copy<<<f(n), 1>>>(P, t)",
                       "memset(P, 0, n)", "unknown(P)", "_mm_storeu_ps(P + i, v)"],
            "inout": ["P[i] += 1", "P[i] /= s", "P[i] >>= 1", "P[i]++", "--*P", "(*P)++",
                      "P[i] = expf(P[i])", "atomicAdd(&P[i], 1)", "std::sort(P, P + n)",
                      "std::swap(P[0], P[1])", "std::swap(t, P)", "float &e = P[i]; e = 1"]}
        cases = [(body, role) for role in bodies for body in bodies[role]]
        arguments = "".join(f"float *p{i}, " for i in range(len(cases)))
        code = "".join(f"{{ {body.replace('P', f'p{i}')}; }}" for i, (body, _) in enumerate(cases))
        self.draft("k.cu", "void copy(float *to, float *from) { *to = *from; }\n"
                   f"void k({arguments}int n) {{ {code} }}", "k")
        self.assertEqual([(body, self.params()[f"p{i}"].split("role: ")[1])
                          for i, (body, _) in enumerate(cases)], cases)

    def test_buffers_that_change_places_are_both_changed(self):
        self.draft("k.c", "void k(float *a, float *b, int n) {"
                   " while (n--) { b[0] = a[1]; float *t = a; a = b; b = t; } }")
        self.assertEqual(self.text.count("role: inout"), 2)


class Types(DraftTest):
    def test_every_spelling_of_a_number(self):
        types = {"unsigned": "u32", "long unsigned int": "u64", "short int": "i16",
                 "signed char": "i8", "unsigned char": "u8", "long long": "i64", "double": "f64",
                 "std::size_t": "u64", "int16_t": "i16", "bool": "bool", "half": "f16",
                 "__nv_bfloat16": "bf16", "at::Half": "f16", "__nv_fp8_e4m3": "f8e4m3",
                 "API float const": "f32", "volatile uint": "u32", "enum Mode": "i32"}
        arguments = ", ".join(f"{name} *__restrict__ p{i}" for i, name in enumerate(types))
        self.draft("k.cu", f"__global__ void k({arguments}, int n) {{}}")
        self.assertEqual(self.dtypes(), [*types.values(), "i32"])

    def test_pointers_arrays_and_vectors(self):
        self.draft("k.cu", """
            struct Point { float x, y, z; };
            __global__ void k(const float4 *a, half2 *const b, const float c[], const Point *d,
                              const double e[2][3], float *, const long &n) {}""")
        self.assertEqual(self.params(), {
            "a": "dtype: f32, shape: [n, 4]", "b": "dtype: f16, shape: [n, 2], role: output",
            "c": "dtype: f32, shape: n", "d": "dtype: f32, shape: [n, 3]",
            "e": "dtype: f64, shape: 6", "param6": "dtype: f32, shape: n, role: output",
            "n": "dtype: i64, value: n"})

    def test_macros_branches_and_headers(self):
        self.write("types.h", "#pragma once\n#if BITS == 16 && !defined(WIDE)\ntypedef half real;\n"
                   "#elif 1\ntypedef float real;\n#endif\nvoid other(int n) {}\n")
        self.draft("k.cu", """
            #define BITS (2 * 8)
            #include "types.h"
            #include "absent.h"
            #define KERNEL(name) extern "C" __global__ void __launch_bounds__(WARPS * 32) name##_k
            constexpr int WARPS = 4;
            using input = const real *;
            /* __global__ void old(int n) {} */
            const char *text = R"(" __global__ void quoted(int n) {)";
            #if 0
            __global__ void off(int n) {
            #else
            UNKNOWN_MACRO(1) KERNEL(add)(input a, /* int b, */ size_t n) {
            #endif
                char c = '}'; a[blockIdx.x];
            }""")
        self.assertEqual((self.value("function"), self.value("block")), ("add_k", "128"))
        self.assertEqual(self.params()["a"], "dtype: f16, shape: n")

    def test_a_kernel_under_a_false_if_says_so(self):
        self.draft("k.cu", "#ifdef FAST\n__global__ void k(int n) {}\n#endif")
        self.assertIn("defines: {}  # GUESS", self.text)

    def test_a_struct_is_given_field_by_field(self):
        self.draft("k.cu", """
            typedef struct { int rows, cols; int area() const { return rows * cols; } } Size;
            struct Job { const float *in, *more; Size size; float w[3]; static int all; };
            __global__ void k(const Job job) {}""")
        self.assertEqual(self.params(), {
            "job.in": "dtype: f32, shape: [rows, cols]",
            "job.more": "dtype: f32, shape: [rows, cols]",
            "job.size.rows": "dtype: i32, value: rows", "job.size.cols": "dtype: i32, value: cols",
            "job.w": "dtype: f32, value: 1, count: 3"})
        self.program("check", "b.yaml")

    def test_what_cannot_be_laid_out_is_left_blank(self):
        for definition in ("struct S { int a : 3; };", "union S { int a; float b; };",
                           "struct S : Base { int a; };", "struct alignas(16) S { int a; };",
                           "struct S { char c; float4 v; };", "struct S { int a[UNSEEN]; };",
                           "struct S { int a; } __attribute__((packed));", "using S = at::Tensor;",
                           "struct S { int a; int (*f)(int); };", "typedef long double S;",
                           "namespace a { typedef int S; } namespace b { typedef float S; }"):
            with self.subTest(definition):
                self.draft("k.cu", definition + " __global__ void k(S s) {}")
                self.assertIn('dtype: "FILL IN: s is of type S', self.params()["s"])

    def test_templates(self):
        self.draft("k.cu", """
            namespace a::b { namespace {
            template <typename T, typename index_t, int BLOCK, bool FAST, class Sum = double>
            __global__ void k(const T *in, Sum *out, index_t n) """ + EACH_THREAD + """
            template <> __global__ void k<int, int, 1, true>(const int *, double *, int) {}
            }}""")
        self.assertEqual(self.value("function"),
                         '"a::b::k<${ctype(T)}, ${ctype(index_t)}, ${BLOCK}, ${FAST}>"')
        self.assertEqual([self.value(key) for key in ("T", "index_t", "BLOCK", "block")],
                         ["f32", "i32", "256", "BLOCK"])
        self.assertEqual(self.dtypes(), ['"${T}"', "f64", '"${index_t}"'])
        self.fill("true")
        self.program("check", "b.yaml")

    def test_constant_memory_is_filled(self):
        self.draft("k.cu", "__constant__ float taps[2 * 4], unused[2]; __constant__ int set = 1;"
                   "__global__ void k(int n) { taps[set] + taps[0]; }")
        self.assertEqual(self.params(), {"n": "dtype: i32, value: n",
                                         "taps": "symbol: taps, dtype: f32, shape: 8"})
        self.program("check", "b.yaml")

    def test_names_that_mean_something_else_in_a_description(self):
        self.draft("k.c", "void f(float *null, long seconds) {}")
        self.assertEqual(self.value("x_names"), "[seconds_]")
        self.program("check", "b.yaml")


class Guesses(DraftTest):
    def test_grids(self):
        tiles = "{ blockIdx.y * blockDim.y + threadIdx.y; }"
        for arguments, body, grid, shape in (
                ("int n", EACH_THREAD, "cdiv(n, 256)", "n"),
                ("int n", "{ threadIdx.x; }", "1", "n"),
                ("int rows, int cols", EACH_THREAD, "cdiv(rows * cols, 256)", "[rows, cols]"),
                ("int cols", "{ blockIdx.x + threadIdx.x; }", "rows", "[rows, cols]"),
                ("int width, int height", tiles, "cdiv(width, 16), cdiv(height, 16)",
                 "[height, width]"),
                ("int B, int T, int C", EACH_THREAD, '"FILL IN', '"FILL IN')):
            with self.subTest(arguments):
                self.draft("k.cu", f"__global__ void k(const float *a, {arguments}) {body}")
                self.assertEqual(self.value("grid").split(":")[0], grid)
                self.assertEqual(self.params()["a"].split(": ")[2], shape)

    def test_a_matrix_product(self):
        self.draft("k.c", "void k(float *c, const float *a, const float *b, int M, int N, int K,"
                   " int lda) {}")
        self.assertEqual([self.params()[name] for name in ("a", "b", "c", "lda")], [
            "dtype: f32, shape: [M, K]", "dtype: f32, shape: [K, N]",
            "dtype: f32, shape: [M, N], role: output", "dtype: i32, value: K"])

    def test_buffers_with_sizes_of_their_own(self):
        self.draft("z.c", "static int h(int a) { return a; }\nAPI unsigned long\n"
                   "pack(void *dst, size_t dstCapacity, const char *src, size_t src_len) {}")
        self.assertEqual(self.params()["src"], "dtype: u8, shape: src_len, init: zeros")
        self.assertEqual(self.params()["dst"], "dtype: u8, shape: dstCapacity, role: output")
        self.assertEqual(self.value("returns"), "{name: result, dtype: u64}")

    def test_a_function_with_no_size_is_not_swept(self):
        self.draft("f.c", "void f(float *a) {}")
        self.assertEqual(self.value("x_vals"), "[1]")
        self.assertIn("FILL IN: the shape of a", self.text)

    def test_dynamic_shared_memory_is_asked_for(self):
        self.draft("k.hip", "__global__ void k(int n) { extern __shared__ float s[]; }")
        self.assertIn("FILL IN", self.value("shared_bytes"))

    def test_a_launcher_in_a_cpp_file(self):
        self.draft("k.cpp", "auto go(float *a, int n, hipStream_t s = 0) -> hipError_t {}")
        self.assertEqual([self.value(key) for key in ("launch", "language", "returns", "grid")],
                         ["host", "hip", "{name: result, dtype: i32}", None])
        self.assertEqual(self.dtypes(), ["f32", "i32", "stream"])

    def test_a_prototype_asks_for_its_definition(self):
        self.draft("f.h", "int f(int n);\nint f(int n);")
        self.assertEqual(self.value("source"), '"FILL IN: the file that defines f"')


class Python(DraftTest):
    def test_a_triton_kernel(self):
        self.draft("k.py", '''
            """def quoted(n):"""
            @triton.jit
            def helper(x):
                return x

            @triton.jit(debug=False)
            def add(X, Y,  # def no(n):
                    Z, n_elements, eps, gain=0.5, BLOCK: tl.constexpr = 128):
                at = tl.program_id(axis=0) * BLOCK
                where = Y + at
                tl.store(where, tl.load(where) + tl.load(X + at))
                tl.store(Z + at, 0)

            def wrapper(x):
                add[(1,)](x)
            ''')
        self.assertEqual([self.value(key) for key in ("python", "grid", "BLOCK")],
                         ["k.py:add", "cdiv(n_elements, BLOCK)", "128"])
        buffer = "dtype: f32, shape: n_elements"
        self.assertEqual(self.params(), {
            "X": buffer, "Y": buffer + ", role: inout", "Z": buffer + ", role: output",
            "n_elements": "dtype: i32, value: n_elements", "eps": "dtype: f32, value: 1e-5",
            "gain": "dtype: f32, value: 0.5"})
        self.program("check", "b.yaml")

    def test_the_autotuners_choices_are_left_to_it(self):
        self.draft("k.py", """
            CONFIGS = [triton.Config({"BLOCK_M": 64, 'BLOCK_N': 64}), triton.Config(dict(G=8))]
            @triton.autotune(configs=CONFIGS, key=["M"])
            @triton.jit
            def k(a_ptr, b_ptr, c_ptr, M, N, K, stride_am, stride_ak, BLOCK_M: tl.constexpr,
                  BLOCK_N: tl.constexpr, G: tl.constexpr, ACTIVATION: tl.constexpr):
                tl.program_id(0)
            """)
        self.assertIn('args:\n  ACTIVATION: "FILL IN: the value of ACTIVATION"\nworkload:',
                      self.text)
        self.assertEqual(self.value("grid"), "cdiv(M, BLOCK_M) * cdiv(N, BLOCK_N)")
        self.assertEqual([self.params()[f"stride_a{axis}"] for axis in "mk"],
                         ["dtype: i32, value: K", "dtype: i32, value: 1"])
        self.fill("relu")
        self.program("check", "b.yaml")

    def test_a_plain_function(self):
        self.draft("f.py", """
            class C:
                def method(self): pass
            def axpy(x, out: np.ndarray, alpha: float, *, fast=True): out += alpha * x
            """)
        self.assertEqual(self.value("python"), "f.py:axpy")
        self.assertEqual(self.params(), {
            "x": "dtype: f32, shape: n", "out": "dtype: f32, shape: n, role: output",
            "alpha": "dtype: f32, value: 1"})

    def test_a_plain_function_that_needs_a_maker(self):
        for arguments in ("n", "x, n=5"):
            self.draft("f.py", f"def f({arguments}): return 1\n")
            self.assertIn("def make(): return f", self.value("python"))

    def test_each_returned_value_gets_a_buffer(self):
        self.draft("f.py", "import numpy, torch\ndef f(x, dim=None):\n  return (g(x, 1), x + 1)\n")
        self.assertEqual(list(self.params()), ["x", "result", "result2"])
        self.assertEqual((self.value("use"), self.value("device")), ("[x]", None))

    def test_a_makers_callable_gives_the_params(self):
        self.draft("f.py", "def make(rows, cols):\n    return lambda a, out: None\n")
        self.assertEqual(self.value("python"), "f.py:make")
        self.assertEqual(self.params()["a"], "dtype: f32, shape: [rows, cols]")
        self.program("check", "b.yaml")


if __name__ == "__main__":
    unittest.main()
