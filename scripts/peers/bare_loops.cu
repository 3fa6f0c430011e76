// Launches with nothing around them. "launch" prints the seconds that queueing an empty kernel with
// 40 pointers takes. "profile" is for Nsight Compute: it launches a spin of 10 us, and then each
// vector-add kernel at each size, six times.
#include "../../examples/vector_add.cu"
#include "spin.cu"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <utility>

template <class... Pointers> __global__ void empty(Pointers...) {}

template <size_t... I> static double time_launches(float *p, std::index_sequence<I...>) {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    double seconds[9];
    for (double &each : seconds) {
        cudaDeviceSynchronize();
        auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < 1000; i++) {
            empty<<<1, 1, 0, stream>>>((p + I)...);
        }
        each = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    std::sort(seconds, seconds + 9);
    return seconds[4] / 1000;
}

static __global__ void scatter(float *to, long long n) {
    long long i = (long long)blockIdx.x * blockDim.x + threadIdx.x;
    to[i] = __sinf(i % 9973) * n;
}

// Each size has buffers of its own, as in perf_report: where they lie changes the time by 1%.
static void launch_adds(long long n) {
    float *buffers[3];
    for (float *&buffer : buffers) {
        cudaMalloc(&buffer, sizeof(float) * n);
        scatter<<<n / 256, 256>>>(buffer, n);
    }
    for (int i = 0; i < 6; i++) {
        add_scalar<<<n / 256, 256>>>(buffers[0], buffers[1], buffers[2], n);
    }
    for (int i = 0; i < 6; i++) {
        add_float4<<<n / 1024, 256>>>(buffers[0], buffers[1], buffers[2], n);
    }
    for (float *buffer : buffers) {
        cudaFree(buffer);
    }
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "launch") == 0) {
        float *buffer;
        cudaMalloc(&buffer, 40 * sizeof(float));
        printf("%g\n", time_launches(buffer, std::make_index_sequence<40>()));
    } else {
        for (int i = 0; i < 6; i++) {
            spin<<<1, 1>>>(10000);
        }
        for (long long n = 1 << 12; n <= 1 << 27; n *= 2) {
            launch_adds(n);
        }
    }
    return cudaDeviceSynchronize();
}
