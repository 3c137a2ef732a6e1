"""The Discord side: each cog reads an interaction, calls a service and renders the answer."""
