"""Sphinx settings. build.py stages the pages."""

project = html_title = "Tabletop Odds"
extensions = ["myst_nb", "sphinx.ext.mathjax", "sphinx-mathjax-offline"]

myst_enable_extensions = ["dollarmath"]
nb_execution_mode = "off"
nb_render_markdown_format = "myst"
nb_code_prompt_show = "Show code"
nb_code_prompt_hide = "Hide code"

html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["site.css"]
html_copy_source = False
html_show_copyright = False
