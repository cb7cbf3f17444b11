from ninja import Router

router = Router()
router.add_router("", "transfer.webhooks.api.router")
router.add_router("", "transfer.exporting.api.router")
