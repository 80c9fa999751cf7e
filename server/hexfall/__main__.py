from hexfall.cli import main

main(prog_name="hexfall")
