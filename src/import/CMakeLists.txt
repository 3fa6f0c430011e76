pr_part(import USES pr_roles pr_record)
