pr_test(csv SOURCES csv.c USES pr_test_tables)
