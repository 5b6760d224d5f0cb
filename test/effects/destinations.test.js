// Programs that write over a place, or empty it.
import { changes } from './notation.js';

changes('archives and mirrors', [
  ['tar xzf a.tgz -C site', '[site]'],
  ['7z x a.7z -osite; 7z l a.7z', '[site]'],
  ['rsync -a --delete site out', '[out/site], (-[out/site/*])'],
  ['rsync -an --delete site/ out/; rsync -a --delete site/ host:www', ''],
  ['rclone sync box:site out; rclone copy box:a b; rclone sync out box:site', '[out], (-[out/*]), [b]'],
  ['aws s3 sync s3://b/site out --delete', '[out], (-[out/*])'],
]);

changes('a loop that renames', [
  [`for f in pics/*; do mv "$f" "$(echo "$f" | tr ' ' -)"; done`, '?, ([pics]), -[pics/*]'],
  ['for f in in/*.jpg; do mv "$f" "out/$(date +%s).jpg"; done', 'out/?, [out], -[in/*.jpg]'],
  ['for f in *.jpg; do mv "$f" "$(uuidgen)"; done', '?, -[*.jpg]'],
  ['mv pics/*.jpg "$DEST"', '?, -[pics/*.jpg]'],
]);

changes('tools that write a named place', [
  ['vercel env pull; vercel env ls', '.env.local'],
  ['npx vercel env pull --environment preview .env.test --yes', '.env.test'],
  ['eas env:pull production', '.env.local'],
  ['doppler secrets download --no-fallback --format env keys.env', 'opaque, (keys.env)'],
  ['op inject -i a.tpl -o a.yml', 'opaque, (a.yml)'],
  ['shop build -o json', 'opaque'],
  ['npm create vite@latest web -- --template vue --overwrite', '-[web], [web]'],
  ['npx create-next-app@latest web', '([web])'],
  ['npx degit --force ada/starter web', '[web]'],
]);

changes('rewriting history', [
  ['git filter-repo --invert-paths --path data/ --path-glob "*.psd"', '-[data], -[**/*.psd], (?)'],
  ['git filter-repo --path lib', '(-[.]), (?)'],
  ['git filter-repo --analyze', ''],
  [`git filter-branch --index-filter 'git rm --cached --ignore-unmatch a.key' HEAD`, '-a.key, (?)'],
]);

changes(
  'Windows',
  [
    ['rm -rf "$APPDATA\\Code" "$ProgramData/x"', '-[C:/Users/ada/AppData/Roaming/Code], -[C:/ProgramData/x]'],
    ['rm "$HOMEDRIVE$HOMEPATH/a" "/c/Users/$USERNAME/b"', '-C:/Users/ada/a, -C:/Users/ada/b'],
    ['rm "$(cygpath -u "$OneDrive")/a"', '-C:/Users/ada/OneDrive/a'],
    ['robocopy a b //MIR //XD .git //R:1', '[D:/b], (-[D:/b/*])'],
    ['robocopy a b x.txt; robocopy a c /MIR /L', 'D:/b/x.txt'],
    [`xcopy 'a\\b' /d/c //E //Y`, '[D:/c]'],
    [
      `cmd //c 'rd /s /q "%LocalAppData%\\My App" 2>nul && del a.txt'`,
      '-[C:/Users/ada/AppData/Local/My App], -D:/a.txt',
    ],
    [`cmd.exe /c del /s /q 'src\\*.bak'`, '-[D:/src/**/*.bak]'],
    ['cmd //c "cd lib && move a.c b.c"', 'D:/lib/b.c, -D:/lib/a.c'],
    ['cmd //c "if exist a del a"', 'opaque'],
    ['cmd //c "dir > a.txt"', 'opaque'],
  ],
  { cwd: 'D:/', home: 'C:/Users/ada' },
);
