from plyground.cli import main

main()
