// A site with Japanese and spaced names has no git. A designer's archive is unpacked over it after a cp -r, files are
// renamed in a loop, and rsync publishes it.
import { bash, readEdit, sh } from '../rig/steps.js';
import { DIFF, lines } from '../rig/story-kit.js';

export default {
  project: '茶屋 サイト',
  git: false,
  files: {
    'site/index.html': lines('<h1>茶屋</h1>'),
    'site/お品書き.html': lines('<li>抹茶 600円</li>'),
    'site/css/main style.css': lines('body { color: #222; }'),
    'photos/店内 1.jpg': Buffer.from('ffd8ffe000104a4649460001', 'hex'),
    'photos/庭 2.jpg': Buffer.from('ffd8ffe000104a4649460002', 'hex'),
    '公開/index.html': lines('<h1>準備中</h1>'),
    '公開/昔のお知らせ.html': lines('<p>開店しました</p>'),
    '../Downloads/new/index.html': lines('<h1 class="brush">茶屋</h1>'),
    '../Downloads/new/css/main style.css': lines('body { color: #141; }'),
    '../Downloads/new/css/筆.css': lines('.brush { font-family: serif; }'),
  },
  setup:
    "cd ../Downloads && touch -d '2 days ago' new/index.html new/css/* && tar czf 'デザイン 案.tgz' -C new . && rm -r new",
  async play(s) {
    await s.start(DIFF);
    await s.prompt('What is in this folder?', bash('find . -type f'));
    await s.prompt(
      'Apply the new design from my downloads',
      bash("tar tzf ~/Downloads/'デザイン 案.tgz'"),
      bash("cp -r site 'site 旧' && tar xzf ~/Downloads/'デザイン 案.tgz' -C site"),
    );
    await s.rewind('Apply the new design from my downloads');
    await s.prompt(
      'Take the spaces out of the photo names',
      sh`for f in photos/*\ *; do mv "$f" "$(echo "$f" | tr ' ' -)"; done; ls photos`,
    );
    await s.rewind('Take the spaces out of the photo names');
    await s.prompt(
      'Matcha is 650 yen now, publish that',
      ...readEdit('site/お品書き.html', '600', '650'),
      bash('rsync -av --delete site/ 公開/'),
    );
    await s.rewind('Matcha is 650 yen now, publish that');
    await s.prompt('What is published?', bash('ls -R 公開'));
  },
};
