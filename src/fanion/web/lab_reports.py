from fanion.simulation.reports import Report


def standalone(report: Report) -> str:
    return ""
