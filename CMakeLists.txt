cmake_minimum_required(VERSION 3.18)
project(perf_report VERSION 0.2.0 LANGUAGES C)

option(PR_CUDA "Build the CUDA module where a toolkit is found" ON)
option(PR_HIP "Build the HIP module where the HIP runtime is found" ON)
option(PR_TESTS "Build the tests where check is found" ON)
option(PR_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PR_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE PR_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
if(PR_WERROR)
  add_compile_options(-Werror)
endif()
if(PR_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.68)

include(cmake/Parts.cmake)

# Plain lib by default, so that one layout serves every prefix and the tarball.
set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where libraries go, under the prefix")
include(GNUInstallDirs)
file(RELATIVE_PATH PR_BIN_TO_LIB ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})

# In order of dependency: a part uses only those before it.
foreach(part base results
    sheet roles record import diff plot template report diff_report site
    expr spec starter device memory bench profile inputs compile workload
    checks schedule worker measures tune revision run compare bisect journal cluster
    cli api)
  add_subdirectory(src/${part})
endforeach()

include(cmake/Install.cmake)

if(PR_TESTS)
  pkg_check_modules(CHECK IMPORTED_TARGET check)
  if(CHECK_FOUND)
    enable_testing()
    add_subdirectory(tests)
  else()
    message(STATUS "The check library was not found: the tests are not built")
  endif()
endif()
