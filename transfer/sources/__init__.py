"""What every importer reads with, and the neutral form that it reads into."""
