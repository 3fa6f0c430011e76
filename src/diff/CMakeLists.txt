pr_part(diff USES pr_results pr_roles)
