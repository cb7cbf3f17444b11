import re
from graphlib import TopologicalSorter

from django.conf import settings

# Also those that are loaded later, but not the types that a comment names.
IMPORT = re.compile(r'^(?!\s*/?\*).*?\b(?:from |import\(|import )"(\.[^"]+)"', re.MULTILINE)


def test_no_script_imports_itself_by_way_of_others():
    imports = {
        script: {(script.parent / name).resolve() for name in IMPORT.findall(script.read_text())}
        for script in (settings.BASE_DIR / "static/js").resolve().rglob("*.js")
    }
    assert sum(map(len, imports.values())) > len(imports)
    assert set(TopologicalSorter(imports).static_order()) == set(imports)
