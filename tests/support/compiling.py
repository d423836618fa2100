"""A compile of one module."""

from nl2fol.models.connection import connect
from nl2fol.optimizers.compiling.compilation import Job
from nl2fol.optimizers.compiling.searches import Search
from nl2fol.pipeline.plan import Plan
from nl2fol.runtime.options import Options


def job_for(model, task, splits, optimizer="bootstrap", teacher=None, workers=1, test=None, **settings):
    plan = Plan.of(Options.of(**settings), connect(model))
    search = Search(optimizer, 2, 2, 0, workers)
    return Job(plan, teacher and connect(teacher), {}, [task(plan, splits)], test and test(plan), search)
