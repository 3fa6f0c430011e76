pr_test(split SOURCES split.c USES pr_test_tables)
pr_test(csv SOURCES csv.c USES pr_test_tables)
