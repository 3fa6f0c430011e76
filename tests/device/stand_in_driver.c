/* A driver of the version in STAND_IN_DRIVER. */
#include <stdlib.h>

__attribute__((visibility("default"))) int cuDriverGetVersion(int *version);

int cuDriverGetVersion(int *version) {
    const char *text = getenv("STAND_IN_DRIVER");
    *version = text ? (int)strtol(text, NULL, 10) : 0;
    return 0;
}
