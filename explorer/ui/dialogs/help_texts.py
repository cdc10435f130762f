"""The words of the guide and of the page of notation. The notation follows docs/maths.md."""

from typing import NamedTuple


class Section(NamedTuple):
    title: str
    rows: tuple[tuple[str, str], ...]  # a term and its explanation, in Qt's rich text


GUIDE = (
    Section(
        "Start",
        (
            ("Add points", "Click the canvas. Drag a point, and the fit follows the mouse."),
            (
                "Choose a lab",
                "Each tab fits another kind of model to the same points. "
                "For a classifier, a right click adds a point of the other class.",
            ),
            ("Use your data", "Open, drop or paste a table. The Data menu also generates points."),
        ),
    ),
    Section(
        "Explore",
        (
            (
                "Settings",
                "The sidebar holds the model's settings and its formula. "
                "The boxes under <b>Show</b> add to the picture.",
            ),
            ("Numbers", "The key numbers are under the views. Point at one to see what it means."),
            (
                "Views",
                "A view's title is a menu: the canvas's adds a view, and the others swap theirs. "
                "Drag the line between two views to resize them.",
            ),
            ("Handles", "A ring with a dot can be dragged. So can a 3-D view, to turn it."),
            (
                "Compare",
                "<b>G</b> pins the fit as a dashed ghost. Change a setting, and see both. "
                "<b>T</b> keeps the point under the pointer for testing.",
            ),
            ("Get back", "Edit ▸ Undo takes back any edit, and <b>F</b> shows all the points."),
        ),
    ),
    Section(
        "Learn and teach",
        (
            ("The course", "Lessons ▸ Lessons lists it. <b>Page Down</b> goes to the next step."),
            ("Present", "<b>F5</b> fills the screen, with large text. <b>Esc</b> comes back."),
            (
                "Draw, or jump",
                "<b>P</b> is a pen, and <b>Ctrl+J</b> shows all of a lesson’s steps.",
            ),
            ("Take it away", "File ▸ Export makes pictures. Edit ▸ Copy as Python makes a script."),
        ),
    ),
)

NOTATION = (
    Section(
        "Regression and projection",
        (
            ("n, d", "The numbers of training points and of features."),
            ("X", "The features, d × n: each point is a column. In code a point is a row."),
            ("y, ŷ", "The targets, and the predictions ŷ = X<sup>T</sup>w."),
            ("w", "The weights. The intercept comes first, then rising degree: 1, x, x², …"),
            (
                "w*",
                "The least-squares weights, (XX<sup>T</sup>)<sup>†</sup>Xy. "
                "† is the pseudo-inverse.",
            ),
            ("r, Σr²", "The residuals y − ŷ, and the sum of their squares."),
            (
                "Squared loss",
                "s·‖X<sup>T</sup>w − y‖². The factor s is 1/n by default, or 1, ½ or 1/2n.",
            ),
            (
                "λ",
                "Regularisation. Ridge regression minimises s·(Σr² + λ‖w‖²). "
                "No model penalises its intercept.",
            ),
        ),
    ),
    Section(
        "Gradient descent",
        (
            ("η", "The learning rate, or step size: w ← w − ηg, where g is the loss's gradient."),
            (
                "λ<sub>max</sub>",
                "The Hessian's largest eigenvalue. Plain descent with a constant η converges "
                "if and only if 0 &lt; η &lt; 2/λ<sub>max</sub>.",
            ),
            ("k", "The batch size of stochastic gradient descent (SGD). It replaces n in s."),
            ("β", "Momentum: v ← βv + g, then w ← w − ηv."),
        ),
    ),
    Section(
        "Classifiers",
        (
            ("y", "A point's class, as +1 or −1. More classes are fitted one against the rest."),
            (
                "f(x), θ",
                "The score and its weights. A linear model has f(x) = θ₀ + θ<sup>T</sup>x. "
                "A score of 0 or more means the positive class.",
            ),
            ("Logistic", "It minimises Σ log(1 + exp(−yf)) + (λ/2)‖θ‖²."),
            ("SVM", "The support vector machine minimises C·Σ max(0, 1 − yf) + ½‖θ‖²."),
            ("C", "The cost of a point inside the margin or beyond it. It acts as 1/λ."),
            ("Margin", "It reaches 1/‖θ‖ to each side of the decision boundary, where f = 0."),
            ("α", "A point's weight in the SVM's dual. The ringed points are those with yf ≤ 1."),
            (
                "K(x, z), σ",
                "A kernel. The Gaussian (RBF) is exp(−‖x − z‖²/2σ²), so γ = 1/2σ². "
                "The polynomial is (x·z + 1)<sup>degree</sup>.",
            ),
        ),
    ),
)
