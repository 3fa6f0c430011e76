pr_test(plot SOURCES plot.c)
pr_python_test(figures figures.py)
pr_python_test(baselines baselines.py)
pr_python_test(foreign_tables foreign_tables.py)
