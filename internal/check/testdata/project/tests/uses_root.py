import app.util, beside
