import ../unicorn/library.nix
