from darksign.cli.main import main

main()
