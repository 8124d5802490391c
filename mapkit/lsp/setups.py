"""What to paste into each code editor's settings, so that it starts the server."""

import json
from string import Template

from mapkit.games import BUILT_IN

_NVIM = """\
-- mapkit, for Neovim 0.11 or later. Paste this into ~/.config/nvim/init.lua.
-- Add the extensions of your own games to the list.
for _, extension in ipairs({ $commas }) do
  vim.filetype.add({ extension = { [extension] = "mapkit" } })
end
vim.lsp.config("mapkit", {
  cmd = { "mapkit", "lsp" },
  filetypes = { "mapkit", "text", "toml" },
  root_markers = { "mapkit.toml", ".git" },
  on_init = function(client)
    if vim.lsp.codelens.enable then -- from Neovim 0.12
      vim.lsp.codelens.enable(true, { client_id = client.id })
    end
  end,
})
vim.lsp.enable("mapkit")
"""

_VIM = """\
" mapkit, for Vim with the ALE plugin. Paste this into ~/.vimrc.
" Add the extensions of your own games to the list.
augroup mapkit
  autocmd!
  autocmd BufRead,BufNewFile $globs set filetype=mapkit
  autocmd FileType mapkit,text,toml call s:DefineMapkit(expand('<amatch>'))
augroup END
let s:mapkit_defined = {}
function! s:DefineMapkit(filetype) abort
  if !has_key(s:mapkit_defined, a:filetype)
    let s:mapkit_defined[a:filetype] = 1
    call ale#linter#Define(a:filetype, {
    \\ 'name': 'mapkit', 'lsp': 'stdio', 'executable': 'mapkit', 'command': '%e lsp',
    \\ 'project_root': {buffer -> getcwd()}})
  endif
endfunction
" ALE runs no linter on text files, such as a maze, unless it is named here.
let g:ale_linters = extend(get(g:, 'ale_linters', {}), {'text': ['mapkit']}, 'keep')
"""

_HELIX = """\
# mapkit, for Helix. Paste this into ~/.config/helix/languages.toml.
# Add the extensions of your own games to the list.
[language-server.mapkit]
command = "mapkit"
args = ["lsp"]

[[language]]
name = "mapkit"
scope = "source.mapkit"
file-types = [$commas, "txt"]
roots = ["mapkit.toml"]
language-servers = ["mapkit"]

[[language]]
name = "toml"
language-servers = ["taplo", "tombi", "mapkit"]
"""

_EMACS = """\
;; mapkit, for Emacs with Eglot. Paste this into ~/.emacs.d/init.el.
;; Add the extensions of your own games to the list. In a maze's .txt, run M-x mapkit-mode.
(define-derived-mode mapkit-mode prog-mode "Map")
(define-derived-mode mapkit-settings-mode conf-toml-mode "mapkit.toml")
(dolist (extension '($spaces))
  (add-to-list 'auto-mode-alist (cons (concat "\\\\." extension "\\\\'") 'mapkit-mode)))
(add-to-list 'auto-mode-alist '("/mapkit\\\\.toml\\\\'" . mapkit-settings-mode))
(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs '((mapkit-mode mapkit-settings-mode) "mapkit" "lsp")))
(add-hook 'mapkit-mode-hook #'eglot-ensure)
(add-hook 'mapkit-settings-mode-hook #'eglot-ensure)
"""

_SETUPS = {"nvim": _NVIM, "vim": _VIM, "helix": _HELIX, "emacs": _EMACS}


def setup_for(editor: str) -> str:
    endings = list(dict.fromkeys(ending for game in BUILT_IN for ending in game.extensions))
    quoted = [json.dumps(ending[1:]) for ending in endings]
    return Template(_SETUPS[editor]).substitute(
        commas=", ".join(quoted),
        spaces=" ".join(quoted),
        globs=",".join(f"*{ending}" for ending in endings),
    )
