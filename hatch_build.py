"""Gives the wheel its dependencies from requirements.txt."""

import runpy

from hatchling.metadata.plugin.interface import MetadataHookInterface


class Dependencies(MetadataHookInterface):
    def update(self, metadata):
        requirements = runpy.run_path(f"{self.root}/ops/bootstrap.py")["requirements"]
        metadata["dependencies"] = requirements("Running")
        metadata["optional-dependencies"] = {"mysqlclient": requirements("MySQL driver")}
