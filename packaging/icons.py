"""The app's icon, in the form that Windows or macOS wants."""

from layout import ICON, SYSTEM, WORK


def icon() -> str:
    from PIL import Image
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    image.save(str(WORK / "icon.png"))
    path = WORK / ("icon.icns" if SYSTEM == "macos" else "icon.ico")
    Image.open(WORK / "icon.png").save(path)
    return str(path)
