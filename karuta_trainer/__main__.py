from karuta_trainer.cli import main

main()
