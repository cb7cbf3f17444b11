from ninja import Router

router = Router()
router.add_router("", "integrations.webhooks.api.router")
router.add_router("", "integrations.interactions.api.router")
