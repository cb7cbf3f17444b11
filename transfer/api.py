from ninja import Router

router = Router()
router.add_router("", "transfer.exporting.api.router")
