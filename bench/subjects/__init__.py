"""Each module here is a subject: its docstring is the heading, and its `measure()` yields figures."""

import pkgutil

NAMES = [module.name for module in pkgutil.iter_modules(__path__)]
