"""The projection by which two uses of a word are compared."""

import numpy as np

from nl2fol.judges.senses import Projection
from nl2fol.optimizers.sense_training import fit, same_sense_texts


def test_the_shipped_projection_was_fitted_to_the_model_that_ships():
    sample, shipped = fit(same_sense_texts()[::40]), Projection.shipped()
    assert np.corrcoef(sample.mean, shipped.mean)[0, 1] > 0.9
    assert np.allclose(shipped.directions @ shipped.directions.T, np.eye(len(shipped.directions)), atol=0.01)
