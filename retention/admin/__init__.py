from retention.admin import others, policies, runs

__all__ = ["others", "policies", "runs"]
