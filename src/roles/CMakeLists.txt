pr_part(roles USES pr_sheet)
