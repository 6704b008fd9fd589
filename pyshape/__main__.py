from pyshape.cli import main

main()
