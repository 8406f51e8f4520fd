from fanion.cli import main

main()
