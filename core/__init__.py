"""Logistic and linear regression as the course teaches them, on NumPy and SciPy alone."""

from core import datasets, metrics
from core.checking import check_cost
from core.costs import Cost, LinearCost, LogisticCost, linear_cost, logistic_cost, sigmoid
from core.diagnosis import Diagnosis, Judge, Verdict, diagnose
from core.errors import TooFewPoints, UserError
from core.features import Features, polynomial_features
from core.history import History, Run, Stop
from core.language import set_language
from core.models import Classifier, Model, Regressor, fit_classifier, fit_regressor
from core.optimizers import OPTIMIZERS, optimizers_for
from core.optimizers.descent import descent_step
from core.optimizers.scipy_methods import scipy_minimize
from core.options import Options
from core.resampling import LearningCurve, learning_curve, resample_fits
from core.softmax import SoftmaxCost, softmax_cost
from core.validation import ValidationMap, validation_map

__all__ = [
    "OPTIMIZERS",
    "Classifier",
    "Cost",
    "Diagnosis",
    "Features",
    "History",
    "Judge",
    "LearningCurve",
    "LinearCost",
    "LogisticCost",
    "Model",
    "Options",
    "Regressor",
    "Run",
    "SoftmaxCost",
    "Stop",
    "TooFewPoints",
    "UserError",
    "ValidationMap",
    "Verdict",
    "check_cost",
    "datasets",
    "descent_step",
    "diagnose",
    "fit_classifier",
    "fit_regressor",
    "learning_curve",
    "linear_cost",
    "logistic_cost",
    "metrics",
    "optimizers_for",
    "polynomial_features",
    "resample_fits",
    "scipy_minimize",
    "set_language",
    "sigmoid",
    "softmax_cost",
    "validation_map",
]
