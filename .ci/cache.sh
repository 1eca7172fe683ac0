# Sets `cache`, the folder in which CI keeps the tools that it installs.
cache=${GRIDFALL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/gridfall}
