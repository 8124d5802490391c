"""A Typer command that does nothing."""

import typer

app = typer.Typer()


@app.command()
def main(path: str):
    pass


app()
