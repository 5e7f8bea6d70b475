from . import budgeted as budgeted
from . import engine as engine
from . import ranking as ranking
from . import search as search
