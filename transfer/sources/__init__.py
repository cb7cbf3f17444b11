"""What every importer reads with, and the common form that it reads into."""
