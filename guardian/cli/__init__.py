"""The `guardian` command. Each module registers some commands, which ask the API and print."""
