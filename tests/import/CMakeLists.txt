pr_test(files SOURCES files.c USES pr_test_tables)
pr_test(tools SOURCES tools.c USES pr_test_tables)
pr_test(formats SOURCES formats.c USES pr_test_tables)
pr_python_test(across_runs across_runs.py)
