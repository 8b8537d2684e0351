<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ja_JP">
<context>
    <name>retryscope::Tr</name>
    <message>
        <source>--%1 does not apply to --server %2.</source>
        <translation>--%1 は --server %2 には使えません。</translation>
    </message>
    <message>
        <source>solve takes one policy, not %1.</source>
        <translation>solve に渡せるポリシーは 1 つです（%1 個あります）。</translation>
    </message>
    <message>
        <source>“%1” belongs to no option. A policy starts with --preset, --formula, --code or --file, and a value with spaces needs quotes.</source>
        <translation>「%1」はどのオプションの値でもありません。ポリシーは --preset、--formula、--code、--file のいずれかで始め、空白を含む値は引用符で囲んでください。</translation>
    </message>
    <message>
        <source>%1 does not take --%2. See “retryscope %1 --help”.</source>
        <translation>%1 に --%2 は使えません。「retryscope %1 --help」を参照してください。</translation>
    </message>
    <message>
        <source>%1 needs %2.</source>
        <translation>%1 には %2 が必要です。</translation>
    </message>
    <message>
        <source>%1 needs exactly one of: %2.</source>
        <translation>%1 には次のうち 1 つだけが必要です: %2。</translation>
    </message>
    <message>
        <source>There is no option %1.</source>
        <translation>オプション %1 はありません。</translation>
    </message>
    <message>
        <source>Clock times also need --first-failure.</source>
        <translation>時刻を表示するには --first-failure も必要です。</translation>
    </message>
    <message>
        <source>How many retries of an unlimited policy to list, and to check for warnings; 25 unless told.</source>
        <translation>無制限のポリシーで、表示と警告の対象にするリトライの数。既定は 25。</translation>
    </message>
    <message>
        <source>How durations read: short, right to the second, or as a number.</source>
        <translation>時間の表記。短縮、秒まで、数値のいずれか。</translation>
    </message>
    <message>
        <source>The columns of text and Markdown, such as reach,delay,cumulative_p95, or all.</source>
        <translation>テキストと Markdown の列。reach,delay,cumulative_p95 や all など。</translation>
    </message>
    <message>
        <source>Adds each later policy&apos;s difference from the first.</source>
        <translation>2 つ目以降のポリシーに、最初のポリシーとの差を加えます。</translation>
    </message>
    <message>
        <source>The zone of the clock times, such as Asia/Tokyo. The system&apos;s unless told.</source>
        <translation>時刻のタイムゾーン（Asia/Tokyo など）。既定はシステムの設定。</translation>
    </message>
    <message>
        <source>Shows clock times, given when the first attempt failed: “2027-03-14 13:30”, “13:30” or “now”.</source>
        <translation>最初に失敗した時刻から、各リトライの時刻を表示します:「2027-03-14 13:30」「13:30」「now」。</translation>
    </message>
    <message>
        <source>The file to write.</source>
        <translation>書き込むファイル。</translation>
    </message>
    <message>
        <source>What to draw: %1.</source>
        <translation>描く内容: %1。</translation>
    </message>
    <message>
        <source>The picture&apos;s width and height, in pixels.</source>
        <translation>画像の幅と高さ（ピクセル）。</translation>
    </message>
    <message>
        <source>The scale of the vertical axis.</source>
        <translation>縦軸の目盛り。</translation>
    </message>
    <message>
        <source>Draws on a dark background.</source>
        <translation>暗い背景で描きます。</translation>
    </message>
    <message>
        <source>What to find: retries, attempts or a parameter.</source>
        <translation>求めるもの。retries、attempts、またはパラメーター。</translation>
    </message>
    <message>
        <source>The share of runs that must meet the goal.</source>
        <translation>目標を満たすべき実行の割合。</translation>
    </message>
    <message>
        <source>A server whose one record all clients must write, or one that is down for --length and then serves --capacity calls a second.</source>
        <translation>全クライアントが 1 つのレコードに書き込むサーバーか、--length の間停止したあと毎秒 --capacity 件を処理するサーバー。</translation>
    </message>
    <message>
        <source>The same seed gives the same result.</source>
        <translation>同じシードなら同じ結果になります。</translation>
    </message>
    <message>
        <source>List the presets.</source>
        <translation>プリセットを一覧表示します。</translation>
    </message>
    <message>
        <source>Each preset with the names that --set takes:</source>
        <translation>各プリセットと、--set に使える名前:</translation>
    </message>
    <message>
        <source>Print when each retry starts, and when the policy gives up.</source>
        <translation>各リトライの開始時間と、打ち切りまでの時間を表示します。</translation>
    </message>
    <message>
        <source>Sidekiq&apos;s 25 retries:</source>
        <translation>Sidekiq の 25 回のリトライ:</translation>
    </message>
    <message>
        <source>A formula of your own, with percentiles:</source>
        <translation>独自の式とパーセンタイル:</translation>
    </message>
    <message>
        <source>What a line of Python does:</source>
        <translation>Python の 1 行の動作:</translation>
    </message>
    <message>
        <source>When a job that has just failed runs again:</source>
        <translation>いま失敗したジョブが再実行される時刻:</translation>
    </message>
    <message>
        <source>Draw a chart into a PNG or SVG file.</source>
        <translation>グラフを PNG または SVG ファイルに描きます。</translation>
    </message>
    <message>
        <source>Two policies in one picture:</source>
        <translation>2 つのポリシーを 1 枚に:</translation>
    </message>
    <message>
        <source>The load of 10,000 clients during an outage:</source>
        <translation>障害中の 10,000 クライアントの負荷:</translation>
    </message>
    <message>
        <source>Roll one run and print its log. Without --seed, each one is new.</source>
        <translation>1 回分の実行を試し、ログを表示します。--seed がなければ毎回変わります。</translation>
    </message>
    <message>
        <source>A call that succeeds one time in three:</source>
        <translation>3 回に 1 回成功する呼び出し:</translation>
    </message>
    <message>
        <source>Print the chance of outlasting an outage, and the lag after it.</source>
        <translation>障害を乗り切る確率と、復旧後の遅れを表示します。</translation>
    </message>
    <message>
        <source>Does the job survive six hours of downtime?</source>
        <translation>ジョブは 6 時間の停止に耐えられるか:</translation>
    </message>
    <message>
        <source>Find the retries, or the parameter, that meets a goal.</source>
        <translation>目標を満たすリトライ回数やパラメーターを求めます。</translation>
    </message>
    <message>
        <source>How many retries fit in a day?</source>
        <translation>1 日に収まるリトライの回数:</translation>
    </message>
    <message>
        <source>What base makes ten doublings outlast an hour?</source>
        <translation>10 回の倍増で 1 時間を乗り切れる base:</translation>
    </message>
    <message>
        <source>Print the retries a second from clients that fail at once.</source>
        <translation>同時に失敗したクライアントからの毎秒のリトライ数を表示します。</translation>
    </message>
    <message>
        <source>6,000 clients reconnect within 30 to 90 s:</source>
        <translation>6,000 クライアントが 30〜90 秒で再接続:</translation>
    </message>
    <message>
        <source>Simulate a fleet of clients against a server.</source>
        <translation>多数のクライアントとサーバーをシミュレーションします。</translation>
    </message>
    <message>
        <source>Full jitter, as more clients contend:</source>
        <translation>フルジッターで、競合するクライアントを増やす:</translation>
    </message>
    <message>
        <source>Recovery from an outage of 10 s:</source>
        <translation>10 秒の障害からの回復:</translation>
    </message>
    <message>
        <source>Write a workspace that the window opens.</source>
        <translation>ウィンドウで開けるワークスペースを書き出します。</translation>
    </message>
    <message>
        <source>Two policies to compare in the window:</source>
        <translation>ウィンドウで比べる 2 つのポリシー:</translation>
    </message>
    <message>
        <source>Cannot write to standard output: %1.</source>
        <translation>標準出力に書き込めません: %1。</translation>
    </message>
    <message>
        <source>Simulating… %1%</source>
        <translation>シミュレーション中… %1%</translation>
    </message>
    <message>
        <source>“%1” is neither a command nor a file.</source>
        <translation>「%1」はコマンドでもファイルでもありません。</translation>
    </message>
    <message>
        <source>The window opens one file at a time.</source>
        <translation>ウィンドウで一度に開けるファイルは 1 つです。</translation>
    </message>
    <message>
        <source>--%1 needs a command: %2.</source>
        <translation>--%1 にはコマンドが必要です: %2。</translation>
    </message>
    <message>
        <source>Cannot open a window. The commands in “retryscope --help” need no display.</source>
        <translation>ウィンドウを開けません。「retryscope --help」のコマンドはディスプレイなしで使えます。</translation>
    </message>
    <message>
        <source>The language of text. The system&apos;s unless told.</source>
        <translation>表示言語。既定はシステムの設定。</translation>
    </message>
    <message>
        <source>Print this help, or that of a command.</source>
        <translation>このヘルプ、またはコマンドのヘルプを表示します。</translation>
    </message>
    <message>
        <source>Print the version.</source>
        <translation>バージョンを表示します。</translation>
    </message>
    <message>
        <source>Print the source of the man page.</source>
        <translation>man ページのソースを出力します。</translation>
    </message>
    <message>
        <source>--%1 belongs after --code.</source>
        <translation>--%1 は --code のあとに指定してください。</translation>
    </message>
    <message>
        <source>Give a policy, with --preset, --formula, --code or --file.</source>
        <translation>--preset、--formula、--code、--file のいずれかでポリシーを指定してください。</translation>
    </message>
    <message>
        <source>The workspace holds no policy.</source>
        <translation>ワークスペースにポリシーがありません。</translation>
    </message>
    <message>
        <source>Give it a value with --set %1=VALUE, or make it count the retries with --counter %1=0 (or =1).</source>
        <translation>--set %1=VALUE で値を与えるか、--counter %1=0（または =1）でリトライのカウンターにしてください。</translation>
    </message>
    <message>
        <source>Give it one with --set %1=VALUE.</source>
        <translation>--set %1=VALUE で値を与えてください。</translation>
    </message>
    <message>
        <source>--code needs --language, as in --language python.</source>
        <translation>--code には --language python のように言語の指定が必要です。</translation>
    </message>
    <message>
        <source>Add --unit s or --unit ms.</source>
        <translation>--unit s か --unit ms を加えてください。</translation>
    </message>
    <message>
        <source>A name cannot be empty.</source>
        <translation>名前は空にできません。</translation>
    </message>
    <message>
        <source>A preset. “retryscope presets” lists them.</source>
        <translation>プリセット。「retryscope presets」で一覧できます。</translation>
    </message>
    <message>
        <source>The delay before retry n, in seconds. 10 retries unless told.</source>
        <translation>n 回目のリトライ前の待ち時間（秒）。既定のリトライは 10 回。</translation>
    </message>
    <message>
        <source>The language of --code: %1.</source>
        <translation>--code の言語: %1。</translation>
    </message>
    <message>
        <source>What --code counts in, where it gives a bare number.</source>
        <translation>--code の結果が単位のない数値のときの単位。</translation>
    </message>
    <message>
        <source>Makes NAME count the retries, from 0 or from 1.</source>
        <translation>NAME を、0 または 1 から始まるリトライのカウンターにします。</translation>
    </message>
    <message>
        <source>Sets a parameter, by our name or the library&apos;s own. “none” turns a cap off, a switch is 1 or 0, and a list is [5s, 1min].</source>
        <translation>パラメーターを、本ツールかライブラリの名前で設定します。「none」で上限なし、スイッチは 1 か 0、リストは [5s, 1min]。</translation>
    </message>
    <message>
        <source>The number of retries.</source>
        <translation>リトライの回数。</translation>
    </message>
    <message>
        <source>The number of attempts: retries + 1.</source>
        <translation>試行の回数（リトライ + 1）。</translation>
    </message>
    <message>
        <source>The chance that any one attempt succeeds, as 0.3 or 30%.</source>
        <translation>1 回の試行が成功する確率。0.3 や 30% など。</translation>
    </message>
    <message>
        <source>The policy&apos;s name in the output.</source>
        <translation>出力に使うポリシーの名前。</translation>
    </message>
    <message>
        <source>warning (%1): %2</source>
        <translation>警告 (%1): %2</translation>
    </message>
    <message>
        <source>shows what a retry policy really does</source>
        <translation>リトライポリシーの実際の動きを表示します</translation>
    </message>
    <message>
        <source>Usage</source>
        <translation>使い方</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>コマンド</translation>
    </message>
    <message>
        <source>“retryscope COMMAND --help” lists a command&apos;s options.</source>
        <translation>「retryscope COMMAND --help」でコマンドのオプションを表示します。</translation>
    </message>
    <message>
        <source>Policies</source>
        <translation>ポリシー</translation>
    </message>
    <message>
        <source>A POLICY starts with one of these options.</source>
        <translation>POLICY は次のオプションのいずれかで始めます。</translation>
    </message>
    <message>
        <source>Changing a policy</source>
        <translation>ポリシーの変更</translation>
    </message>
    <message>
        <source>After a policy these options change that one; before any policy they change all. A duration D reads 250ms, 1.5s or 2h30m, and a bare number is in seconds.</source>
        <translation>ポリシーのあとに書くとそのポリシーを、どのポリシーよりも前に書くとすべてを変更します。時間 D は 250ms、1.5s、2h30m のように書き、単位のない数値は秒です。</translation>
    </message>
    <message>
        <source>Every command</source>
        <translation>全コマンド共通</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>例</translation>
    </message>
    <message>
        <source>“%1” is not one of: %2.</source>
        <translation>「%1」は次のいずれでもありません: %2。</translation>
    </message>
    <message>
        <source>“%1” is not a size. Write it like 1600x900.</source>
        <translation>「%1」はサイズではありません。1600x900 のように書いてください。</translation>
    </message>
    <message>
        <source>Give from 1 to the limit of 1,000 counts, like 10,50,100.</source>
        <translation>10,50,100 のように、1 個から上限の 1,000 個まで指定してください。</translation>
    </message>
    <message>
        <source>“%1” is not of the form NAME=VALUE.</source>
        <translation>「%1」は NAME=VALUE の形ではありません。</translation>
    </message>
    <message>
        <source>Did you mean “%1”?</source>
        <translation>「%1」ではありませんか？</translation>
    </message>
    <message>
        <source>An overflow or a runaway delay ends the schedule at retry %1, before the answer is known.</source>
        <translation>答えが出る前に、オーバーフローか待ち時間の発散により、リトライ %1 でスケジュールが終わります。</translation>
    </message>
    <message>
        <source>The schedule ends before retry %1.</source>
        <translation>スケジュールはリトライ %1 より前に終わります。</translation>
    </message>
    <message>
        <source>The length of an outage must be from 0 to 1e15 s.</source>
        <translation>障害の長さは 0 から 1e15 秒までです。</translation>
    </message>
    <message>
        <source>A bin must be longer than 0.</source>
        <translation>集計幅は 0 より長くしてください。</translation>
    </message>
    <message>
        <source>The clients never give up, so the load has no end. Give the length of the outage.</source>
        <translation>クライアントが打ち切らないため、負荷に終わりがありません。障害の長さを指定してください。</translation>
    </message>
    <message>
        <source>Bins of %1 over %2 would pass the limit of 1,000,000 bins.</source>
        <translation>%2 を %1 ごとに区切ると、上限の 1,000,000 区間を超えます。</translation>
    </message>
    <message>
        <source>retries</source>
        <translation>リトライ</translation>
    </message>
    <message>
        <source>“%1” is not a parameter of the formula. Solve for retries or a parameter.</source>
        <translation>「%1」は式のパラメーターではありません。retries かパラメーターを指定してください。</translation>
    </message>
    <message>
        <source>outlasts %1 in %2 of runs</source>
        <translation>実行の %2 で %1 の障害を乗り切ります</translation>
    </message>
    <message>
        <source>gives up within %1 in %2 of runs</source>
        <translation>実行の %2 で %1 以内に打ち切ります</translation>
    </message>
    <message>
        <source>Every value of %1 meets the goal, so there is no boundary to find.</source>
        <translation>%1 はどの値でも目標を満たすため、境界がありません。</translation>
    </message>
    <message>
        <source>No value of %1 meets the goal. At best the policy %2.</source>
        <translation>%1 をどの値にしても目標を満たせません。最良の場合で、%2。</translation>
    </message>
    <message>
        <source>The deadline of %1 ends the run.</source>
        <translation>期限の %1 で実行が終わります。</translation>
    </message>
    <message>
        <source>Set %1 to at least %2. The policy then %3.</source>
        <translation>%1 を %2 以上にしてください。そのとき、%3。</translation>
    </message>
    <message>
        <source>Set %1 to at most %2. The policy then %3.</source>
        <translation>%1 を %2 以下にしてください。そのとき、%3。</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1〜%2</translation>
    </message>
    <message>
        <source>The effect of %1 is not monotonic. Whether the goal is met changes more than once, from %2.</source>
        <translation>%1 の効果は単調ではありません。%2 の範囲で、目標を満たすかどうかが何度も変わります。</translation>
    </message>
    <message>
        <source>The confidence must be above 0 and at most 1.</source>
        <translation>信頼度は 0 より大きく、1 以下にしてください。</translation>
    </message>
    <message>
        <source>The time must be from 0 to 1e15 s.</source>
        <translation>時間は 0 から 1e15 秒までです。</translation>
    </message>
    <message>
        <source>With unlimited retries and no deadline the policy never gives up, whatever %1 is.</source>
        <translation>リトライが無制限で期限もないため、%1 にかかわらず打ち切りません。</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>%1 に書き込めません: %2。</translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>%1 を読み込めません: %2。</translation>
    </message>
    <message>
        <source>%1 is larger than the limit of 16 MiB.</source>
        <translation>%1 は上限の 16 MiB を超えています。</translation>
    </message>
    <message>
        <source>Line %1 is not valid JSON: %2.</source>
        <translation>%1 行目は正しい JSON ではありません: %2。</translation>
    </message>
    <message>
        <source>It must be text.</source>
        <translation>文字列にしてください。</translation>
    </message>
    <message>
        <source>It must be true or false.</source>
        <translation>true か false にしてください。</translation>
    </message>
    <message>
        <source>It must be a number.</source>
        <translation>数値にしてください。</translation>
    </message>
    <message>
        <source>It must be a whole number from %L1 to %L2.</source>
        <translation>%L1 から %L2 までの整数にしてください。</translation>
    </message>
    <message>
        <source>It must be an object.</source>
        <translation>オブジェクトにしてください。</translation>
    </message>
    <message>
        <source>It must be a list.</source>
        <translation>リストにしてください。</translation>
    </message>
    <message>
        <source>It must be one of: %1.</source>
        <translation>次のいずれかにしてください: %1。</translation>
    </message>
    <message>
        <source>it has no real value</source>
        <translation>実数になりません</translation>
    </message>
    <message>
        <source>The delay of retry %1 can be undefined: %2.</source>
        <translation>リトライ %1 の待ち時間が未定義になることがあります: %2。</translation>
    </message>
    <message>
        <source>The delay of retry %1 can be negative (%2 s). max(0, …) would keep it at 0.</source>
        <translation>リトライ %1 の待ち時間が負（%2 秒）になることがあります。max(0, …) で 0 にとどめられます。</translation>
    </message>
    <message>
        <source>Retries are unlimited and their delay is 0, so time never passes. Give the policy a delay, an attempt time or a retry limit.</source>
        <translation>リトライが無制限で待ち時間が 0 のため、時間が進みません。待ち時間、試行時間、リトライ回数のいずれかを設定してください。</translation>
    </message>
    <message>
        <source>The answer lies past the limit of 100,000 retries.</source>
        <translation>答えは上限の 100,000 リトライより先にあります。</translation>
    </message>
    <message>
        <source>A fleet of %1 would pass the limit of %2 calls in one run. Use fewer clients, fewer retries or longer delays.</source>
        <translation>%1 クライアントでは、1 回の実行で上限の %2 呼び出しを超えます。クライアントかリトライを減らすか、待ち時間を延ばしてください。</translation>
    </message>
    <message>
        <source>%1 runs of a fleet of %2 would pass the limit of %3 calls in all. Use fewer runs, fewer clients or longer delays.</source>
        <translation>%2 クライアントを %1 回実行すると、合計で上限の %3 呼び出しを超えます。実行回数かクライアントを減らすか、待ち時間を延ばしてください。</translation>
    </message>
    <message>
        <source>At %1 a client is still not served, and would pass the limit of %2 retries. Use longer delays or set a retry limit.</source>
        <translation>%1 の時点でも処理されないクライアントがあり、上限の %2 リトライを超えます。待ち時間を延ばすか、リトライ回数を設定してください。</translation>
    </message>
    <message>
        <source>Retry %1 would start later than the limit of 1e15 s. Cap the delay, or set a deadline or a lower retry limit.</source>
        <translation>リトライ %1 の開始が上限の 1e15 秒を超えます。待ち時間の上限か期限を設けるか、リトライ回数を減らしてください。</translation>
    </message>
    <message>
        <source>Give from 1 to the limit of %1 client counts.</source>
        <translation>クライアント数は 1 個から上限の %1 個まで指定してください。</translation>
    </message>
    <message>
        <source>Clients must be from 1 to the limit of %1.</source>
        <translation>クライアント数は 1 から上限の %1 までです。</translation>
    </message>
    <message>
        <source>The run cannot end: the server has no capacity, and the clients never give up. Set a capacity, a retry limit or a deadline.</source>
        <translation>実行が終わりません。サーバーの処理能力が 0 で、クライアントも打ち切りません。処理能力、リトライ回数、期限のいずれかを設定してください。</translation>
    </message>
    <message>
        <source>A fleet of %1 would pass the limit of %2 values kept for prev. Use fewer clients, or read fewer bindings through prev.</source>
        <translation>%1 クライアントでは、prev のために保持する値が上限の %2 個を超えます。クライアントか、prev で読む束縛を減らしてください。</translation>
    </message>
    <message>
        <source>This is a list. Pick an item by adding [n - 1].</source>
        <translation>これはリストです。[n - 1] を付けて要素を選んでください。</translation>
    </message>
    <message>
        <source>There is no function “%1”.</source>
        <translation>関数「%1」はありません。</translation>
    </message>
    <message>
        <source>%1 has too few arguments: it needs %2.</source>
        <translation>%1 の引数が足りません。%2 個必要です。</translation>
    </message>
    <message>
        <source>%1 has too many arguments: it takes %2.</source>
        <translation>%1 の引数が多すぎます。%2 個までです。</translation>
    </message>
    <message>
        <source>prev takes the name of one binding, as in prev(d).</source>
        <translation>prev には、prev(d) のように束縛の名前を 1 つ渡します。</translation>
    </message>
    <message>
        <source>prev needs a number that the formula binds, as in “%1 = …;”.</source>
        <translation>prev には、「%1 = …;」のように式の中で束縛した数値が必要です。</translation>
    </message>
    <message>
        <source>“%1” needs a value.</source>
        <translation>「%1」には値が必要です。</translation>
    </message>
    <message>
        <source>“%1” is not defined.</source>
        <translation>「%1」は定義されていません。</translation>
    </message>
    <message>
        <source>%1 Did you mean “%2”?</source>
        <translation>%1「%2」ではありませんか？</translation>
    </message>
    <message>
        <source>Only a list can be indexed.</source>
        <translation>添字を付けられるのはリストだけです。</translation>
    </message>
    <message>
        <source>The list is empty.</source>
        <translation>リストが空です。</translation>
    </message>
    <message>
        <source>The formula looks through more than the limit of 8,192 list items.</source>
        <translation>式が参照するリストの要素が、上限の 8,192 個を超えています。</translation>
    </message>
    <message>
        <source>“%1” has no fixed value.</source>
        <translation>「%1」の値は一定ではありません。</translation>
    </message>
    <message>
        <source>its range is empty</source>
        <translation>範囲が空です</translation>
    </message>
    <message>
        <source>its index is below 0</source>
        <translation>添字が 0 未満です</translation>
    </message>
    <message>
        <source>its shift is negative</source>
        <translation>シフト量が負です</translation>
    </message>
    <message>
        <source>it divides by zero</source>
        <translation>0 で割っています</translation>
    </message>
    <message>
        <source>its argument is negative</source>
        <translation>引数が負です</translation>
    </message>
    <message>
        <source>an argument is too large</source>
        <translation>引数が大きすぎます</translation>
    </message>
    <message>
        <source>its range is reversed</source>
        <translation>範囲が逆です</translation>
    </message>
    <message>
        <source>After “%1 = …”, write “;” and then the delay.</source>
        <translation>「%1 = …」のあとに「;」と待ち時間を書いてください。</translation>
    </message>
    <message>
        <source>To compare, write “==”.</source>
        <translation>比較には「==」を使います。</translation>
    </message>
    <message>
        <source>Is an operator such as * missing?</source>
        <translation>* などの演算子が抜けていませんか？</translation>
    </message>
    <message>
        <source>The formula ends too soon. %1</source>
        <translation>式が途中で終わっています。%1</translation>
    </message>
    <message>
        <source>“%1” has no meaning in a formula.</source>
        <translation>「%1」は式の中では使えません。</translation>
    </message>
    <message>
        <source>“%1” is not expected here. %2</source>
        <translation>ここに「%1」は置けません。%2</translation>
    </message>
    <message>
        <source>This “%1” has no “%2”.</source>
        <translation>この「%1」に対応する「%2」がありません。</translation>
    </message>
    <message>
        <source>An operator or “%1” should come first.</source>
        <translation>先に演算子か「%1」が必要です。</translation>
    </message>
    <message>
        <source>The formula is nested past the limit of 100 levels.</source>
        <translation>式の入れ子が上限の 100 段を超えています。</translation>
    </message>
    <message>
        <source>A number, a name or “(” should come next.</source>
        <translation>次には数値、名前、「(」のいずれかが必要です。</translation>
    </message>
    <message>
        <source>The formula is longer than the limit of 8,192 characters.</source>
        <translation>式が上限の 8,192 文字を超えています。</translation>
    </message>
    <message>
        <source>The formula is empty. Try base * 2**(n - 1).</source>
        <translation>式が空です。base * 2**(n - 1) を試してください。</translation>
    </message>
    <message>
        <source>A formula has nothing like this use of “%1”.</source>
        <translation>「%1」のこの使い方は、式では表せません。</translation>
    </message>
    <message>
        <source>In %1, this operator works on bits, and takes only integers. “^” is not a power there.</source>
        <translation>%1 では、この演算子は整数だけを取るビット演算です。「^」は累乗ではありません。</translation>
    </message>
    <message>
        <source>A list or a range stands here, where one number is needed.</source>
        <translation>数値が 1 つ必要な場所に、リストか範囲があります。</translation>
    </message>
    <message>
        <source>A plain number stands here, where a duration is needed.</source>
        <translation>時間が必要な場所に、単位のない数値があります。</translation>
    </message>
    <message>
        <source>A duration stands here, where a plain number is needed.</source>
        <translation>単位のない数値が必要な場所に、時間があります。</translation>
    </message>
    <message>
        <source>The code does not say whether “%1” is set. Paste only the side that applies.</source>
        <translation>「%1」が設定済みかどうか、コードからは分かりません。該当する側だけを貼り付けてください。</translation>
    </message>
    <message>
        <source>The formula for this code is longer than the limit of 8,192 characters.</source>
        <translation>このコードの式は上限の 8,192 文字を超えます。</translation>
    </message>
    <message>
        <source>“%1” is not a number.</source>
        <translation>「%1」は数値ではありません。</translation>
    </message>
    <message>
        <source>This argument of “%1” is not understood.</source>
        <translation>「%1」のこの引数は解釈できません。</translation>
    </message>
    <message>
        <source>“%1” is not understood with these arguments in %2.</source>
        <translation>%2 の「%1」は、この引数では解釈できません。</translation>
    </message>
    <message>
        <source>“%1” is not among the %2 functions that can be translated. Write what it computes in its place.</source>
        <translation>「%1」は変換できる %2 の関数ではありません。代わりに計算の中身を書いてください。</translation>
    </message>
    <message>
        <source>This code gives no delay.</source>
        <translation>このコードからは待ち時間が得られません。</translation>
    </message>
    <message>
        <source>Code after this “return” is not understood.</source>
        <translation>この「return」よりあとのコードは解釈できません。</translation>
    </message>
    <message>
        <source>This is a second delay. Paste only one.</source>
        <translation>これは 2 つ目の待ち時間です。1 つだけ貼り付けてください。</translation>
    </message>
    <message>
        <source>Only one branch of this condition gives a delay.</source>
        <translation>この条件は、片方の分岐でしか待ち時間を返しません。</translation>
    </message>
    <message>
        <source>The items of this list are not in the code. Paste them too, on a line before this one.</source>
        <translation>このリストの要素がコードにありません。前の行に一緒に貼り付けてください。</translation>
    </message>
    <message>
        <source>The code is nested past the limit of 100 levels.</source>
        <translation>コードの入れ子が上限の 100 段を超えています。</translation>
    </message>
    <message>
        <source>The code ends too soon.</source>
        <translation>コードが途中で終わっています。</translation>
    </message>
    <message>
        <source>Write this chain of comparisons as two, joined by “and”.</source>
        <translation>この連続した比較は、2 つに分けて「and」でつないでください。</translation>
    </message>
    <message>
        <source>The type “%1” is not understood.</source>
        <translation>型「%1」は解釈できません。</translation>
    </message>
    <message>
        <source>This code gives true or false, not a delay.</source>
        <translation>このコードの結果は待ち時間ではなく真偽値です。</translation>
    </message>
    <message>
        <source>This code gives a bare number. Say whether its unit is s or ms.</source>
        <translation>このコードの結果には単位がありません。s か ms かを指定してください。</translation>
    </message>
    <message>
        <source>%1 code</source>
        <translation>%1 のコード</translation>
    </message>
    <message>
        <source>It is not clear which names in this code are durations.</source>
        <translation>このコードのどの名前が時間なのか判断できません。</translation>
    </message>
    <message>
        <source>The code is longer than the limit of 8,192 characters.</source>
        <translation>コードが上限の 8,192 文字を超えています。</translation>
    </message>
    <message>
        <source>There is no code. Paste the expression that gives the delay.</source>
        <translation>コードがありません。待ち時間を求める式を貼り付けてください。</translation>
    </message>
    <message>
        <source>“%1” is not a unit for code. Write s or ms.</source>
        <translation>「%1」はコードの単位に使えません。s か ms と書いてください。</translation>
    </message>
    <message>
        <source>Say which language the code is in: %1.</source>
        <translation>コードの言語を指定してください: %1。</translation>
    </message>
    <message>
        <source>“%1” is not a language that can be read. Choose from %2.</source>
        <translation>「%1」は読み取れる言語ではありません。%2 から選んでください。</translation>
    </message>
    <message>
        <source>This is a loop. If each delay is a multiple of the one before, use the “exponential” preset. Otherwise paste only what gives the delay from the retry number.</source>
        <translation>これはループです。待ち時間が毎回一定の倍率で増えるなら、プリセット「exponential」を使ってください。そうでなければ、リトライ番号から待ち時間を求める部分だけを貼り付けてください。</translation>
    </message>
    <message>
        <source>Line %1</source>
        <translation>%1 行目</translation>
    </message>
    <message>
        <source>The text is larger than the limit of 16 MiB.</source>
        <translation>テキストが上限の 16 MiB を超えています。</translation>
    </message>
    <message>
        <source>The baseConfig “%1” is not in this file.</source>
        <translation>baseConfig「%1」はこのファイルにありません。</translation>
    </message>
    <message>
        <source>The retry strategy is a service, whose code is not in this file.</source>
        <translation>リトライ戦略はサービスで、そのコードはこのファイルにありません。</translation>
    </message>
    <message>
        <source>Line %1 opens a section, but does not end with “]”.</source>
        <translation>%1 行目はセクションの始まりですが、「]」で終わっていません。</translation>
    </message>
    <message>
        <source>Line %1 has no “=”.</source>
        <translation>%1 行目に「=」がありません。</translation>
    </message>
    <message>
        <source>“%1” needs a unit, as in %1s.</source>
        <translation>「%1」には、%1s のように単位が必要です。</translation>
    </message>
    <message>
        <source>Line %1 is nested past the limit of 200 levels.</source>
        <translation>%1 行目の入れ子が上限の 200 段を超えています。</translation>
    </message>
    <message>
        <source>Line %1: the aliases repeat more than the file could hold.</source>
        <translation>%1 行目: エイリアスの展開がファイルに収まる量を超えています。</translation>
    </message>
    <message>
        <source>Line %1 is indented with a tab, which YAML does not allow.</source>
        <translation>%1 行目はタブで字下げされています。YAML では使えません。</translation>
    </message>
    <message>
        <source>Line %1 is not valid YAML or JSON: %2.</source>
        <translation>%1 行目は正しい YAML でも JSON でもありません: %2。</translation>
    </message>
    <message>
        <source>Serving one client after an outage</source>
        <translation>障害後の 1 クライアントの処理</translation>
    </message>
    <message>
        <source>Serving %1 clients after an outage</source>
        <translation>障害後の %1 クライアントの処理</translation>
    </message>
    <message>
        <source>Time since the first call</source>
        <translation>最初の呼び出しからの時間</translation>
    </message>
    <message>
        <source>Calls offered a second</source>
        <translation>毎秒の到着数</translation>
    </message>
    <message>
        <source>busiest second of each step</source>
        <translation>各区間で最も多い 1 秒</translation>
    </message>
    <message>
        <source>Calls served a second</source>
        <translation>毎秒の処理数</translation>
    </message>
    <message>
        <source>Capacity of %1</source>
        <translation>処理能力 %1</translation>
    </message>
    <message>
        <source>Give at least one number of clients.</source>
        <translation>クライアント数を 1 つ以上指定してください。</translation>
    </message>
    <message>
        <source>Clients competing to write one record</source>
        <translation>1 つのレコードへの書き込みの競合</translation>
    </message>
    <message>
        <source>Clients</source>
        <translation>クライアント数</translation>
    </message>
    <message>
        <source>Completion time</source>
        <translation>完了までの時間</translation>
    </message>
    <message>
        <source>avg</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>95% confidence interval</source>
        <translation>95% 信頼区間</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>呼び出し数</translation>
    </message>
    <message>
        <source>Recovery</source>
        <translation>回復</translation>
    </message>
    <message>
        <source>How soon is everyone served once the server is back?</source>
        <translation>サーバーの復旧後、全員が処理されるまでどれだけかかるか</translation>
    </message>
    <message>
        <source>Contention</source>
        <translation>競合</translation>
    </message>
    <message>
        <source>How much time and work do clients need to share one record?</source>
        <translation>1 つのレコードを共有するのに、どれだけの時間と呼び出しが要るか</translation>
    </message>
    <message>
        <source>Retries a second</source>
        <translation>毎秒のリトライ数</translation>
    </message>
    <message>
        <source>expected, in bins of %1</source>
        <translation>期待値（%1 ごと）</translation>
    </message>
    <message>
        <source>Load from one client</source>
        <translation>1 クライアントの負荷</translation>
    </message>
    <message>
        <source>Load from %1 clients that fail together</source>
        <translation>同時に失敗した %1 クライアントの負荷</translation>
    </message>
    <message>
        <source>Time since the first failure</source>
        <translation>最初の失敗からの時間</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>負荷</translation>
    </message>
    <message>
        <source>How hard do clients that fail together hit a server that is down?</source>
        <translation>同時に失敗したクライアントは、停止中のサーバーにどれだけ負荷をかけるか</translation>
    </message>
    <message>
        <source>What an outage costs</source>
        <translation>障害の影響</translation>
    </message>
    <message>
        <source>Length of the outage</source>
        <translation>障害の長さ</translation>
    </message>
    <message>
        <source>Chance of outlasting it</source>
        <translation>乗り切る確率</translation>
    </message>
    <message>
        <source>Average lag before recovery is noticed</source>
        <translation>復旧に気づくまでの平均の遅れ</translation>
    </message>
    <message>
        <source>Retries spent</source>
        <translation>消費するリトライ数</translation>
    </message>
    <message>
        <source>Outage</source>
        <translation>障害</translation>
    </message>
    <message>
        <source>How long an outage does each policy outlast, and at what cost?</source>
        <translation>各ポリシーはどれだけの障害を、どれだけのコストで乗り切れるか</translation>
    </message>
    <message>
        <source>One run of %1</source>
        <translation>%1 の実行例</translation>
    </message>
    <message>
        <source>%1 wide</source>
        <translation>幅 %1</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>never reached</source>
        <translation>到達しない</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>リトライ</translation>
    </message>
    <message>
        <source>Deadline of %1</source>
        <translation>期限 %1</translation>
    </message>
    <message>
        <source>When each retry starts</source>
        <translation>各リトライの開始時間</translation>
    </message>
    <message>
        <source>p05 to p95</source>
        <translation>p05〜p95</translation>
    </message>
    <message>
        <source>min to max</source>
        <translation>最小〜最大</translation>
    </message>
    <message>
        <source>Spread around avg</source>
        <translation>平均からのばらつき</translation>
    </message>
    <message>
        <source>Delay</source>
        <translation>待ち時間</translation>
    </message>
    <message>
        <source>The wait before each retry</source>
        <translation>各リトライ前の待ち時間</translation>
    </message>
    <message>
        <source>How early or late each retry can start</source>
        <translation>各リトライの開始が前後する幅</translation>
    </message>
    <message>
        <source>Cumulative</source>
        <translation>累積</translation>
    </message>
    <message>
        <source>When does each retry start?</source>
        <translation>各リトライはいつ始まるか</translation>
    </message>
    <message>
        <source>How long is the wait before each retry?</source>
        <translation>各リトライの前にどれだけ待つか</translation>
    </message>
    <message>
        <source>Spread</source>
        <translation>ばらつき</translation>
    </message>
    <message>
        <source>How far does jitter move each retry from its average?</source>
        <translation>ジッターで各リトライは平均からどれだけずれるか</translation>
    </message>
    <message>
        <source>Outage of %1</source>
        <translation>障害 %1</translation>
    </message>
    <message>
        <source>There is no view called “%1”. The views are: %2.</source>
        <translation>「%1」というビューはありません。ビューは次のとおりです: %2。</translation>
    </message>
    <message>
        <source>Use “%1”</source>
        <translation>「%1」を使う</translation>
    </message>
    <message>
        <source>Make it a parameter</source>
        <translation>パラメーターにする</translation>
    </message>
    <message>
        <source>Counter from 0</source>
        <translation>0 からのカウンター</translation>
    </message>
    <message>
        <source>Counter from 1</source>
        <translation>1 からのカウンター</translation>
    </message>
    <message>
        <source>“%1” is not a switch. Write 1 or 0.</source>
        <translation>「%1」はスイッチの値ではありません。1 か 0 と書いてください。</translation>
    </message>
    <message>
        <source>A list needs 1 to 8,192 durations, none of them negative.</source>
        <translation>リストには、負でない時間が 1〜8,192 個必要です。</translation>
    </message>
    <message>
        <source>A duration cannot be negative.</source>
        <translation>時間は負にできません。</translation>
    </message>
    <message>
        <source>none</source>
        <translation>なし</translation>
    </message>
    <message>
        <source>The name “%1” is given twice.</source>
        <translation>名前「%1」が重複しています。</translation>
    </message>
    <message>
        <source>It is missing.</source>
        <translation>指定がありません。</translation>
    </message>
    <message>
        <source>It must not be above &quot;high&quot;.</source>
        <translation>&quot;high&quot; 以下にしてください。</translation>
    </message>
    <message>
        <source>parameter “%1”</source>
        <translation>パラメーター「%1」</translation>
    </message>
    <message>
        <source>This setting cannot be modelled. %1</source>
        <translation>この設定はモデル化できません。%1</translation>
    </message>
    <message>
        <source>The formula no longer has the parameter “%1”.</source>
        <translation>式にパラメーター「%1」はもうありません。</translation>
    </message>
    <message>
        <source>There is no setting “%1”: the formula has no parameters.</source>
        <translation>設定「%1」はありません。この式にパラメーターはありません。</translation>
    </message>
    <message>
        <source>There is no setting “%1”. There are: %2.</source>
        <translation>設定「%1」はありません。使える設定: %2。</translation>
    </message>
    <message>
        <source>There is no setting “%1”. Did you mean “%2”?</source>
        <translation>設定「%1」はありません。「%2」ではありませんか？</translation>
    </message>
    <message>
        <source>A setting needs a name, as in base=1s.</source>
        <translation>設定には、base=1s のように名前が必要です。</translation>
    </message>
    <message>
        <source>It must be at least %1.</source>
        <translation>%1 以上にしてください。</translation>
    </message>
    <message>
        <source>%1 is past the limit of 100,000 retries.</source>
        <translation>%1 は上限の 100,000 リトライを超えています。</translation>
    </message>
    <message>
        <source>It was saved by a newer version of retryscope.</source>
        <translation>新しいバージョンの retryscope で保存されています。</translation>
    </message>
    <message>
        <source>My presets</source>
        <translation>マイプリセット</translation>
    </message>
    <message>
        <source>There is no preset “%1”.</source>
        <translation>プリセット「%1」はありません。</translation>
    </message>
    <message>
        <source>There is no preset “%1”. Did you mean “%2”?</source>
        <translation>プリセット「%1」はありません。「%2」ではありませんか？</translation>
    </message>
    <message>
        <source>“%1” is not one of your own presets.</source>
        <translation>「%1」は自分で保存したプリセットではありません。</translation>
    </message>
    <message>
        <source>Cannot remove %1: %2.</source>
        <translation>%1 を削除できません: %2。</translation>
    </message>
    <message>
        <source>The library counts this in %1, but a bare number here would be in seconds. Write %2 or %3s.</source>
        <translation>ライブラリでの単位は %1 ですが、ここでは単位のない数値は秒になります。%2 か %3s と書いてください。</translation>
    </message>
    <message>
        <source>%1 needs a value, which the file does not give.</source>
        <translation>%1 には値が必要ですが、ファイルにありません。</translation>
    </message>
    <message>
        <source>%1 needs a value: the file has the placeholder “%2” there.</source>
        <translation>%1 には値が必要です。ファイルではプレースホルダー「%2」になっています。</translation>
    </message>
    <message>
        <source>%1 (the library has no such setting)</source>
        <translation>%1（ライブラリにこの設定はありません）</translation>
    </message>
    <message>
        <source>Attempt</source>
        <translation>試行</translation>
    </message>
    <message>
        <source>Starts at</source>
        <translation>開始</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>結果</translation>
    </message>
    <message>
        <source>Outlasts an outage of %1 in %2 of runs.</source>
        <translation>実行の %2 で %1 の障害を乗り切ります。</translation>
    </message>
    <message>
        <source>Lag until the next retry: %1 on average (%2 to %3; p95 %4, p99 %5).</source>
        <translation>次のリトライまでの遅れ: 平均 %1（%2〜%3、p95 %4、p99 %5）。</translation>
    </message>
    <message>
        <source>Failed retries: %1 on average.</source>
        <translation>失敗するリトライ: 平均 %1 回。</translation>
    </message>
    <message>
        <source>From</source>
        <translation>開始</translation>
    </message>
    <message>
        <source>Seed: %1</source>
        <translation>シード: %1</translation>
    </message>
    <message>
        <source>Retries a second peak at %1, from %2. Clients: %3; bins of %4.</source>
        <translation>毎秒のリトライ数のピークは %1（%2 から）。クライアント数 %3、集計幅 %4。</translation>
    </message>
    <message>
        <source>Retries: %1; attempts: %2.</source>
        <translation>リトライ %1 回、試行 %2 回。</translation>
    </message>
    <message>
        <source>The clocks of %1 skip that time.</source>
        <translation>%1 では、その時刻は夏時間で飛ばされます。</translation>
    </message>
    <message>
        <source>The clocks of %1 show that time twice. Write %2 or %3.</source>
        <translation>%1 では、その時刻は 2 回あります。%2 か %3 と書いてください。</translation>
    </message>
    <message>
        <source>“%1” is not a time zone. Write it like %2 or +09:00.</source>
        <translation>「%1」はタイムゾーンではありません。%2 や +09:00 のように書いてください。</translation>
    </message>
    <message>
        <source>“%1” is not a time. Write it like 2027-03-14 13:30, 13:30:15 or now.</source>
        <translation>「%1」は時刻ではありません。2027-03-14 13:30、13:30:15、now のように書いてください。</translation>
    </message>
    <message>
        <source>min</source>
        <comment>minimum</comment>
        <translation>最小</translation>
    </message>
    <message>
        <source>max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>In %1% of runs the retry has started by this time.</source>
        <translation>実行の %1% で、この時間までにリトライが始まります。</translation>
    </message>
    <message>
        <source>The chance that the retry is made, given deadline and success.</source>
        <translation>期限と成功率を考慮して、そのリトライが行われる確率。</translation>
    </message>
    <message>
        <source>The shortest wait before the retry.</source>
        <translation>リトライ前の最短の待ち時間。</translation>
    </message>
    <message>
        <source>The mean wait before the retry.</source>
        <translation>リトライ前の平均の待ち時間。</translation>
    </message>
    <message>
        <source>The longest wait before the retry.</source>
        <translation>リトライ前の最長の待ち時間。</translation>
    </message>
    <message>
        <source>The shortest time from the first failure to the retry.</source>
        <translation>最初の失敗からリトライまでの最短の時間。</translation>
    </message>
    <message>
        <source>The mean time from the first failure to the retry.</source>
        <translation>最初の失敗からリトライまでの平均の時間。</translation>
    </message>
    <message>
        <source>The longest time from the first failure to the retry.</source>
        <translation>最初の失敗からリトライまでの最長の時間。</translation>
    </message>
    <message>
        <source>sd</source>
        <translation>標準偏差</translation>
    </message>
    <message>
        <source>The standard deviation of the retry&apos;s start.</source>
        <translation>リトライの開始時間の標準偏差。</translation>
    </message>
    <message>
        <source>Gave up</source>
        <translation>打ち切り</translation>
    </message>
    <message>
        <source>never</source>
        <translation>なし</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>実行回数</translation>
    </message>
    <message>
        <source>Means over the runs; ± gives the 95% confidence interval.</source>
        <translation>各実行の平均。± は 95% 信頼区間です。</translation>
    </message>
    <message>
        <source>ID</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>Ecosystem</source>
        <translation>エコシステム</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名前</translation>
    </message>
    <message>
        <source>succeeded</source>
        <translation>成功</translation>
    </message>
    <message>
        <source>Succeeded at attempt %1, after %2.</source>
        <translation>%1 回目の試行で成功（%2 後）。</translation>
    </message>
    <message>
        <source>failed, no retries left</source>
        <translation>失敗、リトライの残りなし</translation>
    </message>
    <message>
        <source>Gave up at attempt %1, after %2.</source>
        <translation>%1 回目の試行で打ち切り（%2 後）。</translation>
    </message>
    <message>
        <source>failed, no time left before the deadline</source>
        <translation>失敗、期限までの時間なし</translation>
    </message>
    <message>
        <source>The deadline ended it at attempt %1, after %2.</source>
        <translation>%1 回目の試行で期限切れ（%2 後）。</translation>
    </message>
    <message>
        <source>failed, and the log stops here</source>
        <translation>失敗、ログはここまで</translation>
    </message>
    <message>
        <source>Still failing at attempt %1, after %2.</source>
        <translation>%1 回目の試行でも失敗（%2 後）。</translation>
    </message>
    <message>
        <source>failed, waiting %1</source>
        <translation>失敗、%1 待機</translation>
    </message>
    <message>
        <source>%1</source>
        <comment>a fixed-style duration, as a time after the first failure</comment>
        <translation>%1後</translation>
    </message>
    <message>
        <source>Clock time</source>
        <translation>時刻</translation>
    </message>
    <message>
        <source>Retry 1 follows the first failure.</source>
        <translation>リトライ 1 は最初の失敗の次の試行です。</translation>
    </message>
    <message>
        <source>This policy&apos;s figure minus the first policy&apos;s.</source>
        <translation>このポリシーの値から最初のポリシーの値を引いた差。</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <comment>a group of columns, then one of them</comment>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>Delay: %1</source>
        <translation>待ち時間: %1</translation>
    </message>
    <message>
        <source>Parameters: %1</source>
        <translation>パラメーター: %1</translation>
    </message>
    <message>
        <source>deadline</source>
        <translation>期限</translation>
    </message>
    <message>
        <source>Rows must be from 0 to the limit of 100,000.</source>
        <translation>行数は 0 から上限の 100,000 までです。</translation>
    </message>
    <message>
        <source>1 retry</source>
        <translation>リトライ 1 回</translation>
    </message>
    <message>
        <source>%1 retries</source>
        <translation>リトライ %1 回</translation>
    </message>
    <message>
        <source>%1 (%2 to %3)</source>
        <translation>%1（%2〜%3）</translation>
    </message>
    <message>
        <source>Retries until the deadline</source>
        <translation>期限までリトライ</translation>
    </message>
    <message>
        <source>Unlimited retries</source>
        <translation>リトライ無制限</translation>
    </message>
    <message>
        <source>%1 or the deadline</source>
        <translation>%1または期限まで</translation>
    </message>
    <message>
        <source>%1; the schedule breaks off at retry %2</source>
        <translation>%1、スケジュールはリトライ %2 で途切れます</translation>
    </message>
    <message>
        <source>%1; never gives up</source>
        <translation>%1、打ち切りなし</translation>
    </message>
    <message>
        <source>%1; gives up after %2</source>
        <translation>%1、打ち切りまで %2</translation>
    </message>
    <message>
        <source>%1; gives up after %2 in %3 of runs; %4 attempts on average</source>
        <translation>%1、実行の %3 で打ち切りまで %2、試行は平均 %4 回</translation>
    </message>
    <message>
        <source>Fixed-width arithmetic overflows at retry %1, before any cap can help. The schedule ends at the row before.</source>
        <translation>リトライ %1 で、上限が効く前に固定幅の演算がオーバーフローします。スケジュールはその前の行で終わります。</translation>
    </message>
    <message>
        <source>Use floating point</source>
        <translation>浮動小数点を使う</translation>
    </message>
    <message>
        <source>Retry %1 can come after more than 1e15 s (30 million years). The schedule ends at the row before.</source>
        <translation>リトライ %1 は 1e15 秒（3,000 万年）より先になることがあります。スケジュールはその前の行で終わります。</translation>
    </message>
    <message>
        <source>Add a cap</source>
        <translation>上限を加える</translation>
    </message>
    <message>
        <source>In this language ^ is an exclusive or, not a power. The schedule shows what the code really does, from retry 1 on.</source>
        <translation>この言語の ^ は累乗ではなく排他的論理和です。スケジュールは、リトライ 1 からのコードの実際の動作を示します。</translation>
    </message>
    <message>
        <source>Use a power</source>
        <translation>累乗にする</translation>
    </message>
    <message>
        <source>From retry %1 on, every client waits exactly %2: the cap removes the jitter.</source>
        <translation>リトライ %1 以降、全クライアントがちょうど %2 待ちます。上限でジッターが消えています。</translation>
    </message>
    <message>
        <source>Apply the jitter after the cap</source>
        <translation>ジッターを上限のあとに適用</translation>
    </message>
    <message>
        <source>The deadline of %1 always ends the run before retry %2.</source>
        <translation>期限の %1 により、実行は必ずリトライ %2 より前に終わります。</translation>
    </message>
    <message>
        <source>Set retries to %1</source>
        <translation>リトライを %1 回にする</translation>
    </message>
    <message>
        <source>%1 y</source>
        <translation>%1年</translation>
    </message>
    <message>
        <source>%1 d</source>
        <translation>%1日</translation>
    </message>
    <message>
        <source>%1 h</source>
        <translation>%1時間</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1分</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1秒</translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation>%1ミリ秒</translation>
    </message>
    <message>
        <source>%1 µs</source>
        <translation>%1マイクロ秒</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <comment>two parts of a duration</comment>
        <translation>%1%2</translation>
    </message>
    <message>
        <source>%1d %2h %3m %4s</source>
        <translation>%1日%2時間%3分%4秒</translation>
    </message>
    <message>
        <source>“%1” can be read two ways. Write %2 or %3.</source>
        <translation>「%1」は 2 通りに読めます。%2 か %3 と書いてください。</translation>
    </message>
    <message>
        <source>“%1” is not a whole number.</source>
        <translation>「%1」は整数ではありません。</translation>
    </message>
    <message>
        <source>%1 is too small; the least is %L2.</source>
        <translation>%1 は小さすぎます。最小は %L2 です。</translation>
    </message>
    <message>
        <source>%1 is past the limit of %L2.</source>
        <translation>%1 は上限の %L2 を超えています。</translation>
    </message>
    <message>
        <source>“%1” is not a probability. Write 0 to 1, or 0% to 100%.</source>
        <translation>「%1」は確率ではありません。0〜1 か 0%〜100% で書いてください。</translation>
    </message>
    <message>
        <source>“%1” is negative, and a duration cannot be.</source>
        <translation>「%1」は負です。時間は負にできません。</translation>
    </message>
    <message>
        <source>“%1” is not a duration. Write it like 250ms, 1.5 s or 2h 30m.</source>
        <translation>「%1」は時間ではありません。250ms、1.5秒、2時間30分 のように書いてください。</translation>
    </message>
    <message>
        <source>“%1” is past the limit of 1e15 s.</source>
        <translation>「%1」は上限の 1e15 秒を超えています。</translation>
    </message>
    <message>
        <source>Item %1</source>
        <translation>%1 番目の要素</translation>
    </message>
    <message>
        <source>The list is empty. Write it like [5s, 1min].</source>
        <translation>リストが空です。[5s, 1min] のように書いてください。</translation>
    </message>
    <message>
        <source>The file is empty.</source>
        <translation>ファイルが空です。</translation>
    </message>
    <message>
        <source>%1 would be larger than the limit of 16 MiB.</source>
        <translation>%1 は上限の 16 MiB を超えてしまいます。</translation>
    </message>
    <message>
        <source>Policy</source>
        <translation>ポリシー</translation>
    </message>
    <message>
        <source>%L1 policies would pass the limit of %2.</source>
        <translation>ポリシーが %L1 個になり、上限の %2 個を超えます。</translation>
    </message>
    <message>
        <source>It must be a time like 2025-03-09T06:30:00Z.</source>
        <translation>2025-03-09T06:30:00Z のような時刻にしてください。</translation>
    </message>
    <message>
        <source>It must be a time zone like Asia/Tokyo.</source>
        <translation>Asia/Tokyo のようなタイムゾーンにしてください。</translation>
    </message>
    <message>
        <source>It must be a list of names.</source>
        <translation>名前のリストにしてください。</translation>
    </message>
    <message>
        <source>It must list up to 1,000 whole numbers from 1 to 1,000,000.</source>
        <translation>1 から 1,000,000 までの整数を、1,000 個まで並べてください。</translation>
    </message>
    <message>
        <source>Policy %1</source>
        <translation>ポリシー %1</translation>
    </message>
    <message>
        <source>This is not a workspace: it lacks &quot;format&quot;: &quot;retryscope&quot;.</source>
        <translation>ワークスペースではありません。&quot;format&quot;: &quot;retryscope&quot; がありません。</translation>
    </message>
    <message>
        <source>This workspace is of version %1, from a newer retryscope. This one reads up to version %2.</source>
        <translation>このワークスペースは新しい retryscope のバージョン %1 形式です。読めるのはバージョン %2 までです。</translation>
    </message>
    <message>
        <source>%1 (log scale)</source>
        <translation>%1（対数目盛）</translation>
    </message>
    <message>
        <source>≈ sampled</source>
        <translation>≈ サンプリング</translation>
    </message>
    <message>
        <source>Chart</source>
        <translation>グラフ</translation>
    </message>
    <message>
        <source>There is no policy to draw.</source>
        <translation>描くポリシーがありません。</translation>
    </message>
    <message>
        <source>An image must be from 1 to %1 pixels a side, and %2×%3 is not.</source>
        <translation>画像の一辺は 1〜%1 ピクセルです。%2×%3 は範囲外です。</translation>
    </message>
    <message>
        <source>Made with retryscope</source>
        <translation>retryscope で作成</translation>
    </message>
    <message>
        <source>The image could not be encoded as PNG.</source>
        <translation>画像を PNG にエンコードできませんでした。</translation>
    </message>
    <message>
        <source>The name of a chart&apos;s file must end in .png or .svg, and “%1” does not.</source>
        <translation>グラフのファイル名は .png か .svg で終わる必要があります:「%1」。</translation>
    </message>
    <message>
        <source>There is not enough memory for an image of %1×%2 pixels.</source>
        <translation>%1×%2 ピクセルの画像を作るにはメモリが足りません。</translation>
    </message>
    <message>
        <source>PNG image (*.png)</source>
        <translation>PNG 画像 (*.png)</translation>
    </message>
    <message>
        <source>SVG drawing (*.svg)</source>
        <translation>SVG 画像 (*.svg)</translation>
    </message>
    <message>
        <source>Export Chart</source>
        <translation>グラフを書き出す</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>ほか %1 件</translation>
    </message>
    <message>
        <source>Linear scale</source>
        <translation>線形目盛</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>対数目盛</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>拡大(&amp;I)</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>縮小(&amp;O)</translation>
    </message>
    <message>
        <source>Reset &amp;Zoom</source>
        <translation>ズームを戻す(&amp;Z)</translation>
    </message>
    <message>
        <source>&amp;Export Chart…</source>
        <translation>グラフを書き出す(&amp;E)…</translation>
    </message>
    <message>
        <source>Copy C&amp;hart</source>
        <translation>グラフをコピー(&amp;H)</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>進行状況</translation>
    </message>
    <message>
        <source>Change outage</source>
        <translation>障害の変更</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>サイズ</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>カスタム</translation>
    </message>
    <message>
        <source>Document</source>
        <translation>文書</translation>
    </message>
    <message>
        <source>Chat or issue</source>
        <translation>チャットや課題</translation>
    </message>
    <message>
        <source>Slide</source>
        <translation>スライド</translation>
    </message>
    <message>
        <source>Tall</source>
        <translation>縦長</translation>
    </message>
    <message>
        <source>Print</source>
        <translation>印刷</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>幅</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>高さ</translation>
    </message>
    <message>
        <source>&amp;Dark background</source>
        <translation>暗い背景(&amp;D)</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>プレビュー</translation>
    </message>
    <message>
        <source>Si&amp;ze</source>
        <translation>サイズ(&amp;Z)</translation>
    </message>
    <message>
        <source>pixels</source>
        <translation>ピクセル</translation>
    </message>
    <message>
        <source>&amp;Save as PNG or SVG…</source>
        <translation>PNG か SVG で保存(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>コピー(&amp;C)</translation>
    </message>
    <message>
        <source>How many clients fail at the same instant.</source>
        <translation>同じ瞬間に失敗するクライアントの数。</translation>
    </message>
    <message>
        <source>not set</source>
        <translation>未設定</translation>
    </message>
    <message>
        <source>automatic</source>
        <translation>自動</translation>
    </message>
    <message>
        <source>Capacity</source>
        <translation>処理能力</translation>
    </message>
    <message>
        <source>The calls that the server serves in each second.</source>
        <translation>サーバーが 1 秒ごとに処理する呼び出しの数。</translation>
    </message>
    <message>
        <source>Client counts</source>
        <translation>クライアント数</translation>
    </message>
    <message>
        <source>Each number of clients is simulated on its own.</source>
        <translation>クライアント数ごとに別々にシミュレーションします。</translation>
    </message>
    <message>
        <source>Network delay</source>
        <translation>通信遅延</translation>
    </message>
    <message>
        <source>Change scenario</source>
        <translation>シナリオの変更</translation>
    </message>
    <message>
        <source>Add policy</source>
        <translation>ポリシーの追加</translation>
    </message>
    <message>
        <source>Add policies</source>
        <translation>ポリシーの追加</translation>
    </message>
    <message>
        <source>Original code</source>
        <translation>元のコード</translation>
    </message>
    <message>
        <source>Translate code again</source>
        <translation>コードの再変換</translation>
    </message>
    <message>
        <source>Formula</source>
        <translation>式</translation>
    </message>
    <message>
        <source>Formula for the delay before retry n</source>
        <translation>n 回目のリトライ前の待ち時間の式</translation>
    </message>
    <message>
        <source>Edit formula</source>
        <translation>式の編集</translation>
    </message>
    <message>
        <source>%1 slider</source>
        <translation>%1 のスライダー</translation>
    </message>
    <message>
        <source>Use %1</source>
        <translation>%1 を使う</translation>
    </message>
    <message>
        <source>needs a value</source>
        <translation>値が必要</translation>
    </message>
    <message>
        <source>on</source>
        <translation>オン</translation>
    </message>
    <message>
        <source>off</source>
        <translation>オフ</translation>
    </message>
    <message>
        <source>value?</source>
        <translation>値は？</translation>
    </message>
    <message>
        <source>Change %1</source>
        <translation>%1 の変更</translation>
    </message>
    <message>
        <source>unlimited</source>
        <translation>無制限</translation>
    </message>
    <message>
        <source>rows to list</source>
        <translation>表示行数</translation>
    </message>
    <message>
        <source>attempt time</source>
        <translation>試行時間</translation>
    </message>
    <message>
        <source>success</source>
        <translation>成功率</translation>
    </message>
    <message>
        <source>%1 (the library allows %2 at most)</source>
        <translation>%1（ライブラリの上限は %2）</translation>
    </message>
    <message>
        <source>attempts</source>
        <translation>試行</translation>
    </message>
    <message>
        <source>The first try and the retries</source>
        <translation>最初の試行とリトライの合計</translation>
    </message>
    <message>
        <source>Not used by the formula</source>
        <translation>式では使われていません</translation>
    </message>
    <message>
        <source>%1 until you set it</source>
        <translation>設定するまでは %1</translation>
    </message>
    <message>
        <source>Remove %1</source>
        <translation>%1 を削除</translation>
    </message>
    <message>
        <source>Compare with %1</source>
        <translation>%1 と比較</translation>
    </message>
    <message>
        <source>Growth</source>
        <translation>増え方</translation>
    </message>
    <message>
        <source>Exponential</source>
        <translation>指数</translation>
    </message>
    <message>
        <source>Polynomial</source>
        <translation>多項式</translation>
    </message>
    <message>
        <source>Linear</source>
        <comment>growth</comment>
        <translation>線形</translation>
    </message>
    <message>
        <source>Constant</source>
        <translation>一定</translation>
    </message>
    <message>
        <source>Fibonacci</source>
        <translation>フィボナッチ</translation>
    </message>
    <message>
        <source>List of delays</source>
        <translation>待ち時間のリスト</translation>
    </message>
    <message>
        <source>The last one repeats</source>
        <translation>最後の値を繰り返します</translation>
    </message>
    <message>
        <source>None</source>
        <translation>なし</translation>
    </message>
    <message>
        <source>Every client waits the same time</source>
        <translation>全クライアントが同じ時間待ちます</translation>
    </message>
    <message>
        <source>From 0 to the delay</source>
        <translation>0 から待ち時間まで</translation>
    </message>
    <message>
        <source>From half the delay to all of it</source>
        <translation>待ち時間の半分から全部まで</translation>
    </message>
    <message>
        <source>The delay, plus or minus a share of it</source>
        <translation>待ち時間に、その一定割合を足し引きします</translation>
    </message>
    <message>
        <source>The delay, plus up to a fixed time</source>
        <translation>待ち時間に、一定時間までを足します</translation>
    </message>
    <message>
        <source>The delay, plus up to a fixed time for each retry so far</source>
        <translation>待ち時間に、リトライ 1 回につき一定時間までを足します</translation>
    </message>
    <message>
        <source>Decorrelated</source>
        <translation>無相関</translation>
    </message>
    <message>
        <source>From the base to three times the previous delay</source>
        <translation>base から前回の待ち時間の 3 倍まで</translation>
    </message>
    <message>
        <source>Jitter and cap</source>
        <translation>ジッターと上限</translation>
    </message>
    <message>
        <source>No delay passes the cap, but clients that reach it retry together</source>
        <translation>待ち時間は上限を超えませんが、上限に達したクライアントは同時にリトライします</translation>
    </message>
    <message>
        <source>Clients stay spread out at the cap</source>
        <translation>上限に達してもクライアントは分散したままです</translation>
    </message>
    <message>
        <source>Change growth</source>
        <translation>増え方の変更</translation>
    </message>
    <message>
        <source>Change jitter</source>
        <translation>ジッターの変更</translation>
    </message>
    <message>
        <source>Move jitter</source>
        <translation>ジッターの移動</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>コード</translation>
    </message>
    <message>
        <source>Policy from Code</source>
        <translation>コードからポリシーを追加</translation>
    </message>
    <message>
        <source>&amp;Add</source>
        <translation>追加(&amp;A)</translation>
    </message>
    <message>
        <source>As a formula, in seconds</source>
        <translation>変換した式（秒）</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>言語</translation>
    </message>
    <message>
        <source>Unit</source>
        <translation>単位</translation>
    </message>
    <message>
        <source>Counter</source>
        <translation>カウンター</translation>
    </message>
    <message>
        <source>Counter at the first retry</source>
        <translation>最初のリトライでのカウンターの値</translation>
    </message>
    <message>
        <source>Guess</source>
        <translation>推定</translation>
    </message>
    <message>
        <source>in seconds</source>
        <translation>秒単位</translation>
    </message>
    <message>
        <source>in milliseconds</source>
        <translation>ミリ秒単位</translation>
    </message>
    <message>
        <source>from 0</source>
        <translation>0 から</translation>
    </message>
    <message>
        <source>from 1</source>
        <translation>1 から</translation>
    </message>
    <message>
        <source>Delays: %1</source>
        <translation>待ち時間: %1</translation>
    </message>
    <message>
        <source>The editor will ask for a value for: %1</source>
        <translation>追加後に値を入力するもの: %1</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>出典</translation>
    </message>
    <message>
        <source>&amp;Remove…</source>
        <translation>削除(&amp;R)…</translation>
    </message>
    <message>
        <source>Policy from a Preset</source>
        <translation>プリセットからポリシーを追加</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>検索</translation>
    </message>
    <message>
        <source>Search by library, language or option</source>
        <translation>ライブラリ、言語、オプションで検索</translation>
    </message>
    <message>
        <source>Defaults</source>
        <translation>既定値</translation>
    </message>
    <message>
        <source>No preset is selected. If your library is not here, start from one like it, or paste its code.</source>
        <translation>プリセットが選択されていません。使っているライブラリがなければ、似たものから始めるか、コードを貼り付けてください。</translation>
    </message>
    <message>
        <source>Remove “%1” from your own presets?</source>
        <translation>「%1」をマイプリセットから削除しますか？</translation>
    </message>
    <message>
        <source>&amp;Remove</source>
        <translation>削除(&amp;R)</translation>
    </message>
    <message>
        <source>Presets</source>
        <translation>プリセット</translation>
    </message>
    <message>
        <source>Your own</source>
        <translation>マイプリセット</translation>
    </message>
    <message>
        <source>Retry %1 always starts at %2.</source>
        <translation>リトライ %1 は必ず %2 に始まります。</translation>
    </message>
    <message>
        <source>Retry %1 starts between %2 and %3 in 9 runs out of 10.</source>
        <translation>リトライ %1 は、10 回中 9 回は %2 から %3 の間に始まります。</translation>
    </message>
    <message>
        <source>Selected retry</source>
        <translation>選択中のリトライ</translation>
    </message>
    <message>
        <source>This policy has no retry %1.</source>
        <translation>このポリシーにリトライ %1 はありません。</translation>
    </message>
    <message>
        <source>Distribution</source>
        <translation>分布</translation>
    </message>
    <message>
        <source>Log of the run</source>
        <translation>実行のログ</translation>
    </message>
    <message>
        <source>One run</source>
        <translation>実行例</translation>
    </message>
    <message>
        <source>seed</source>
        <translation>シード</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>消去</translation>
    </message>
    <message>
        <source>The same seed gives the same run</source>
        <translation>同じシードなら同じ実行になります</translation>
    </message>
    <message>
        <source>Outlast an outage of</source>
        <translation>乗り切る障害の長さ</translation>
    </message>
    <message>
        <source>Give up within</source>
        <translation>打ち切りまでの時間</translation>
    </message>
    <message>
        <source>Add from &amp;Preset…</source>
        <translation>プリセットから追加(&amp;P)…</translation>
    </message>
    <message>
        <source>Preset</source>
        <translation>プリセット</translation>
    </message>
    <message>
        <source>Add from &amp;Code…</source>
        <translation>コードから追加(&amp;C)…</translation>
    </message>
    <message>
        <source>&amp;Duplicate</source>
        <translation>複製(&amp;D)</translation>
    </message>
    <message>
        <source>Re&amp;name</source>
        <translation>名前を変更(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Visible</source>
        <translation>表示(&amp;V)</translation>
    </message>
    <message>
        <source>Move &amp;Up</source>
        <translation>上へ移動(&amp;U)</translation>
    </message>
    <message>
        <source>Move Do&amp;wn</source>
        <translation>下へ移動(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Keep as Preset</source>
        <translation>プリセットとして保存(&amp;K)</translation>
    </message>
    <message>
        <source>Remove policy</source>
        <translation>ポリシーの削除</translation>
    </message>
    <message>
        <source>You already have a preset called “%1”.</source>
        <translation>「%1」というプリセットはすでにあります。</translation>
    </message>
    <message>
        <source>&amp;Replace</source>
        <translation>置き換える(&amp;R)</translation>
    </message>
    <message>
        <source>“%1” is now among your presets.</source>
        <translation>「%1」をマイプリセットに加えました。</translation>
    </message>
    <message>
        <source>This policy has no library settings to copy: it comes from no library that has any, or its formula was edited.</source>
        <translation>このポリシーには、コピーできるライブラリの設定がありません。設定のあるライブラリのものではないか、式が編集されています。</translation>
    </message>
    <message>
        <source>Copied the settings under the library&apos;s own names.</source>
        <translation>ライブラリでの名前で設定をコピーしました。</translation>
    </message>
    <message>
        <source>Show policy</source>
        <translation>ポリシーの表示</translation>
    </message>
    <message>
        <source>Hide policy</source>
        <translation>ポリシーの非表示</translation>
    </message>
    <message>
        <source>Rename policy</source>
        <translation>ポリシー名の変更</translation>
    </message>
    <message>
        <source>Move policy</source>
        <translation>ポリシーの移動</translation>
    </message>
    <message>
        <source>Computing…</source>
        <translation>計算中…</translation>
    </message>
    <message>
        <source>An earlier window could not be brought back. %1 Its work is kept in %2.</source>
        <translation>以前のウィンドウを復元できませんでした。%1 その内容は %2 に残してあります。</translation>
    </message>
    <message>
        <source>Time zone</source>
        <translation>タイムゾーン</translation>
    </message>
    <message>
        <source>First failure</source>
        <translation>最初の失敗</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>現在</translation>
    </message>
    <message>
        <source>This retry is never made.</source>
        <translation>このリトライは行われません。</translation>
    </message>
    <message>
        <source>Retry table</source>
        <translation>リトライの表</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Short (%1)</source>
        <translation>短縮（%1）</translation>
    </message>
    <message>
        <source>To the second (%1)</source>
        <translation>秒まで（%1）</translation>
    </message>
    <message>
        <source>In seconds (%1)</source>
        <translation>秒数（%1）</translation>
    </message>
    <message>
        <source>Durations</source>
        <translation>時間の表記</translation>
    </message>
    <message>
        <source>Difference from the first policy</source>
        <translation>最初のポリシーとの差</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差</translation>
    </message>
    <message>
        <source>Clock times</source>
        <translation>時刻表示</translation>
    </message>
    <message>
        <source>Show when each retry runs, given the time of the first failure</source>
        <translation>最初に失敗した時刻から、各リトライの時刻を表示します</translation>
    </message>
    <message>
        <source>Copy table rows</source>
        <translation>表の行をコピー</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>コピー</translation>
    </message>
    <message>
        <source>Copy the selected rows, or all of them, for a spreadsheet</source>
        <translation>選択した行（なければ全行）を表計算ソフト用にコピーします</translation>
    </message>
    <message>
        <source>Table as CSV…</source>
        <translation>表を CSV で書き出す…</translation>
    </message>
    <message>
        <source>CSV files (*.csv)</source>
        <translation>CSV ファイル (*.csv)</translation>
    </message>
    <message>
        <source>Table as Markdown…</source>
        <translation>表を Markdown で書き出す…</translation>
    </message>
    <message>
        <source>Markdown files (*.md)</source>
        <translation>Markdown ファイル (*.md)</translation>
    </message>
    <message>
        <source>Export table</source>
        <translation>表を書き出す</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>%1 に書き込み中…</translation>
    </message>
    <message>
        <source>The limit for copying is %1 cells. Select fewer rows, or export the table.</source>
        <translation>コピーできるのは %1 セルまでです。選択する行を減らすか、表を書き出してください。</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>開く</translation>
    </message>
    <message>
        <source>Added 1 policy.</source>
        <translation>ポリシーを 1 個追加しました。</translation>
    </message>
    <message>
        <source>Added %1 policies.</source>
        <translation>ポリシーを %1 個追加しました。</translation>
    </message>
    <message>
        <source>%1 has been changed in another window or program since it was opened here.</source>
        <translation>%1 は、ここで開いたあとに別のウィンドウかプログラムで変更されています。</translation>
    </message>
    <message>
        <source>&amp;Overwrite</source>
        <translation>上書き(&amp;O)</translation>
    </message>
    <message>
        <source>Save As</source>
        <translation>名前を付けて保存</translation>
    </message>
    <message>
        <source>Workspaces (*.retryscope)</source>
        <translation>ワークスペース (*.retryscope)</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>%1 を保存しました。</translation>
    </message>
    <message>
        <source>“%1” has unsaved changes. Save them first?</source>
        <translation>「%1」に未保存の変更があります。先に保存しますか？</translation>
    </message>
    <message>
        <source>Untitled</source>
        <translation>無題</translation>
    </message>
    <message>
        <source>Doubles from base, up to a cap.</source>
        <translation>base から倍々に増え、cap で止まります。</translation>
    </message>
    <message>
        <source>Full jitter.</source>
        <translation>フルジッター。</translation>
    </message>
    <message>
        <source>A binding names a value. A draw in it is drawn once.</source>
        <translation>束縛は値に名前を付けます。中の乱数は 1 回だけ引かれます。</translation>
    </message>
    <message>
        <source>A list, indexed from 0. Past its end the last item repeats.</source>
        <translation>0 から数えるリスト。末尾を過ぎると最後の要素を繰り返します。</translation>
    </message>
    <message>
        <source>The retry, counted from 1.</source>
        <translation>1 から数えたリトライ番号。</translation>
    </message>
    <message>
        <source>The retry, counted from 0.</source>
        <translation>0 から数えたリトライ番号。</translation>
    </message>
    <message>
        <source>The delay, or a binding, at the previous retry; 0 at first.</source>
        <translation>前回のリトライでの待ち時間または束縛の値。最初は 0。</translation>
    </message>
    <message>
        <source>Any other name is a parameter with a slider, or a counter.</source>
        <translation>その他の名前は、スライダー付きのパラメーターかカウンターです。</translation>
    </message>
    <message>
        <source>A real number from 0 up to, but not including, 1.</source>
        <translation>0 以上 1 未満の実数。</translation>
    </message>
    <message>
        <source>A whole number from 0 to k - 1.</source>
        <translation>0 から k - 1 までの整数。</translation>
    </message>
    <message>
        <source>A real number from a to b.</source>
        <translation>a から b までの実数。</translation>
    </message>
    <message>
        <source>A whole number from a to b, both included.</source>
        <translation>a 以上 b 以下の整数。</translation>
    </message>
    <message>
        <source>Numbers, and durations in seconds.</source>
        <translation>数値と時間（秒に換算されます）。</translation>
    </message>
    <message>
        <source>Precedence is as in Python. // floors, and ^ is a power like **.</source>
        <translation>優先順位は Python と同じです。// は切り捨て除算、^ は ** と同じ累乗です。</translation>
    </message>
    <message>
        <source>Tests give 1 or 0.</source>
        <translation>比較の結果は 1 か 0 です。</translation>
    </message>
    <message>
        <source>The branch that is not taken cannot fail.</source>
        <translation>選ばれなかった分岐はエラーになりません。</translation>
    </message>
    <message>
        <source>A formula gives the delay before retry n, in seconds.</source>
        <translation>式は、n 回目のリトライ前の待ち時間を秒で表します。</translation>
    </message>
    <message>
        <source>Names</source>
        <translation>名前</translation>
    </message>
    <message>
        <source>Random draws</source>
        <translation>乱数</translation>
    </message>
    <message>
        <source>Arithmetic</source>
        <translation>演算</translation>
    </message>
    <message>
        <source>Formulas</source>
        <translation>式の書き方</translation>
    </message>
    <message>
        <source>About retryscope</source>
        <translation>retryscope について</translation>
    </message>
    <message>
        <source>Shows what a retry policy really does.</source>
        <translation>リトライポリシーの実際の動きを表示します。</translation>
    </message>
    <message>
        <source>Built with Qt and libyaml. The chart uses Qt Charts, which is licensed under the GPL, version 3, or commercially.</source>
        <translation>Qt と libyaml を使用しています。グラフに使う Qt Charts のライセンスは、GPL バージョン 3 または商用ライセンスです。</translation>
    </message>
    <message>
        <source>Unsaved work would not survive a crash. %1</source>
        <translation>クラッシュすると未保存の内容が失われます。%1</translation>
    </message>
    <message>
        <source>&amp;Clear List</source>
        <translation>履歴を消去(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>ファイル(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;New</source>
        <translation>新規(&amp;N)</translation>
    </message>
    <message>
        <source>New &amp;Window</source>
        <translation>新しいウィンドウ(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>開く(&amp;O)…</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近使ったファイル(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>保存(&amp;S)</translation>
    </message>
    <message>
        <source>Save &amp;As…</source>
        <translation>名前を付けて保存(&amp;A)…</translation>
    </message>
    <message>
        <source>Close Win&amp;dow</source>
        <translation>ウィンドウを閉じる(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>終了(&amp;Q)</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>元に戻す(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>やり直す(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>編集(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Paste Code or Config</source>
        <translation>コードや設定を貼り付け(&amp;P)</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>元に戻す</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>やり直す</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>表示(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Chart</source>
        <translation>グラフ(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Table</source>
        <translation>表(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Reset Layout</source>
        <translation>レイアウトを戻す(&amp;R)</translation>
    </message>
    <message>
        <source>T&amp;heme</source>
        <translation>テーマ(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;System</source>
        <translation>システム(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>ライト(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>ダーク(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>言語(&amp;L)</translation>
    </message>
    <message>
        <source>E&amp;xamples</source>
        <translation>サンプル(&amp;X)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>ヘルプ(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Formulas</source>
        <translation>式の書き方(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;About retryscope</source>
        <translation>retryscope について(&amp;A)</translation>
    </message>
    <message>
        <source>About &amp;Qt</source>
        <translation>Qt について(&amp;Q)</translation>
    </message>
    <message>
        <source>Tool bar</source>
        <translation>ツールバー</translation>
    </message>
    <message>
        <source>&amp;Policy</source>
        <translation>ポリシー(&amp;P)</translation>
    </message>
    <message>
        <source>Your unsaved work is back as you left it.</source>
        <translation>未保存の内容を復元しました。</translation>
    </message>
    <message>
        <source>&amp;Discard</source>
        <translation>破棄(&amp;D)</translation>
    </message>
    <message>
        <source>A policy is left out. %1</source>
        <translation>取り込めないポリシーがあります。%1</translation>
    </message>
    <message>
        <source>as in the code</source>
        <translation>コードの単位</translation>
    </message>
    <message>
        <source>“%1” is not understood here as %2. Paste only what gives the delay, without the call that it is passed to.</source>
        <translation>ここの「%1」は %2 として解釈できません。待ち時間を求める部分だけを、それを渡す呼び出しは除いて貼り付けてください。</translation>
    </message>
    <message>
        <source>Cannot write %1: it is not a regular file.</source>
        <translation>%1 に書き込めません: 通常のファイルではありません。</translation>
    </message>
    <message>
        <source>The formula has been edited. It began as:</source>
        <translation>式は編集されています。元のプリセット:</translation>
    </message>
    <message>
        <source>Retry %1 is never made.</source>
        <translation>リトライ %1 は行われません。</translation>
    </message>
    <message>
        <source>Add a Blank &amp;Formula</source>
        <translation>新しい式を追加(&amp;F)</translation>
    </message>
    <message>
        <source>My policy</source>
        <translation>新しいポリシー</translation>
    </message>
    <message>
        <source>%1 unless told.</source>
        <translation>既定は %1 です。</translation>
    </message>
    <message>
        <source>This policy&apos;s figures come from %1 sampled runs, which cannot support a confidence above %2.</source>
        <translation>このポリシーの数値は %1 回のサンプリングによるため、%2 を超える信頼度は裏付けられません。</translation>
    </message>
    <message>
        <source>Name what to solve for: retries, attempts or a parameter.</source>
        <translation>求める対象を指定してください（retries、attempts、またはパラメーター）。</translation>
    </message>
    <message>
        <source>“%1” is a list or a choice, and only a number can be solved for.</source>
        <translation>「%1」はリストまたは選択肢です。求められるのは数値だけです。</translation>
    </message>
    <message>
        <source>The goal would take %1 attempts. Change the delays instead.</source>
        <translation>目標には %1 回の試行が必要です。代わりに待ち時間を変更してください。</translation>
    </message>
    <message>
        <source>its index is past the end of the list</source>
        <translation>添字がリストの末尾を超えています</translation>
    </message>
    <message>
        <source>%1 draws whole seconds, which is too coarse for this duration. Write %2.</source>
        <translation>%1 は整数秒の乱数のため、この時間には粗すぎます。%2 と書いてください。</translation>
    </message>
    <message>
        <source>A bare number could be in seconds or, as in Go, in nanoseconds. Add a unit, as in %1ms or %1s.</source>
        <translation>単位のない数は、秒とも、Go と同じナノ秒とも読めます。%1ms や %1s のように単位を付けてください。</translation>
    </message>
    <message>
        <source>Is an operator missing, or the commas between the items?</source>
        <translation>演算子か、項目の間のコンマが抜けていませんか？</translation>
    </message>
    <message>
        <source>“%1” does not look like the delay. Paste the code that computes or waits the delay, or only the value if this is it.</source>
        <translation>「%1」は待ち時間ではないようです。待ち時間を計算するコードか待機するコードを貼り付けてください。これが待ち時間であれば、値だけを貼り付けてください。</translation>
    </message>
    <message>
        <source>Write this choice by chance with “if” and “else”.</source>
        <translation>乱数によるこの選択は「if」と「else」で書いてください。</translation>
    </message>
    <message>
        <source>This code can give true or false in place of a delay. If that ends the retries, paste only the delay and set the number of retries.</source>
        <translation>このコードは待ち時間の代わりに真偽値を返すことがあります。それでリトライが終わるのであれば、待ち時間の部分だけを貼り付けて、リトライ回数を設定してください。</translation>
    </message>
    <message>
        <source>expected, in the busiest second of each step</source>
        <translation>期待値（各区間で最も混む 1 秒）</translation>
    </message>
    <message>
        <source>The goal is to outlast an outage of this length.</source>
        <translation>この長さの障害を乗り切ることを目標にします。</translation>
    </message>
    <message>
        <source>The goal is to give up within this time.</source>
        <translation>この時間以内にあきらめることを目標にします。</translation>
    </message>
    <message>
        <source>Never wait longer than</source>
        <translation>待ち時間の上限</translation>
    </message>
    <message>
        <source>The goal is that no delay is longer than this.</source>
        <translation>どの待ち時間もこれを超えないことを目標にします。</translation>
    </message>
    <message>
        <source>Make at most this many calls</source>
        <translation>呼び出し回数の上限</translation>
    </message>
    <message>
        <source>The goal is that one request makes at most this many calls.</source>
        <translation>1 件のリクエストの呼び出しがこの回数以下であることを目標にします。</translation>
    </message>
    <message>
        <source>Skips a late retry</source>
        <translation>間に合わないリトライを省く</translation>
    </message>
    <message>
        <source>It gives up at once if the next retry would start too late. A running attempt finishes.</source>
        <translation>次のリトライが期限に間に合わない場合は、すぐにあきらめます。実行中の試行は最後まで続きます。</translation>
    </message>
    <message>
        <source>Stops at the next failure</source>
        <translation>次の失敗で止める</translation>
    </message>
    <message>
        <source>After a failure it gives up if the deadline has come, so one retry can start late.</source>
        <translation>失敗した時点で期限を過ぎていればあきらめます。そのため、1 回のリトライは期限後に始まることがあります。</translation>
    </message>
    <message>
        <source>Cuts the run off</source>
        <translation>その場で打ち切る</translation>
    </message>
    <message>
        <source>The run fails at the deadline, in mid attempt or mid delay.</source>
        <translation>試行中でも待機中でも、期限になった時点で失敗します。</translation>
    </message>
    <message>
        <source>Cuts off, and skips a late retry</source>
        <translation>打ち切り、遅いリトライも省く</translation>
    </message>
    <message>
        <source>The run fails at the deadline, or at once if the next retry would start too late.</source>
        <translation>期限になった時点で失敗します。次のリトライが間に合わない場合は、すぐに失敗します。</translation>
    </message>
    <message>
        <source>How long each attempt takes to fail. With “hang”, no answer ever comes.</source>
        <translation>各試行が失敗するまでの時間です。「hang」の場合、応答は返ってきません。</translation>
    </message>
    <message>
        <source>hang</source>
        <translation>無応答</translation>
    </message>
    <message>
        <source>timeout</source>
        <translation>タイムアウト</translation>
    </message>
    <message>
        <source>Each attempt is abandoned after this long.</source>
        <translation>各試行をこの時間で打ち切ります。</translation>
    </message>
    <message>
        <source>The time limit of the whole run, from the first attempt&apos;s start.</source>
        <translation>実行全体の制限時間です。最初の試行の開始から数えます。</translation>
    </message>
    <message>
        <source>at deadline</source>
        <translation>期限の動作</translation>
    </message>
    <message>
        <source>How the deadline ends a run: it gives up if the next retry would start too late, or after the first failure past it, or at once in mid attempt, or whichever comes first of the first and the third.</source>
        <translation>期限による終わり方です。順に、次のリトライが間に合わなければあきらめる、期限後の最初の失敗であきらめる、試行中でも打ち切る、1 番目と 3 番目の早いほう、を表します。</translation>
    </message>
    <message>
        <source>last wait</source>
        <translation>最後の待機</translation>
    </message>
    <message>
        <source>Whether it also waits after the last failure, before it gives up.</source>
        <translation>最後の失敗の後、あきらめる前にも待機するかどうかです。</translation>
    </message>
    <message>
        <source>How long the server is down.</source>
        <translation>サーバーが停止している時間です。</translation>
    </message>
    <message>
        <source>Average over</source>
        <translation>平均する幅</translation>
    </message>
    <message>
        <source>Gives the mean rate over stretches of this length, in place of the busiest second.</source>
        <translation>最も混む 1 秒の代わりに、この長さごとの平均を示します。</translation>
    </message>
    <message>
        <source>The mean time of one trip to or from the contention server.</source>
        <translation>競合サーバーとの片道の平均時間です。</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>シード</translation>
    </message>
    <message>
        <source>%1: the library lowers it to %2.</source>
        <translation>%1: ライブラリにより %2 に引き下げられます。</translation>
    </message>
    <message>
        <source>Busiest second</source>
        <translation>最も混む 1 秒</translation>
    </message>
    <message>
        <source>Scenario: %1</source>
        <translation>シナリオ: %1</translation>
    </message>
    <message>
        <source>never ends</source>
        <translation>終わりません</translation>
    </message>
    <message>
        <source>Attempt %1 hangs for ever.</source>
        <translation>試行 %1 は応答がないまま終わりません。</translation>
    </message>
    <message>
        <source>%1; gives up %2 later</source>
        <translation>%1、%2 後にあきらめます</translation>
    </message>
    <message>
        <source>Times: %1</source>
        <translation>時間: %1</translation>
    </message>
    <message>
        <source>An unsigned value goes below zero at retry %1, where the code wraps around or fails. The schedule ends at the row before.</source>
        <translation>リトライ %1 で符号なしの値が 0 を下回り、コードはラップアラウンドするか失敗します。スケジュールはその前の行で終わります。</translation>
    </message>
    <message>
        <source>A float overflows at retry %1, and the code raises an error before any cap can help. The schedule ends at the row before.</source>
        <translation>リトライ %1 で浮動小数点数がオーバーフローし、上限が効く前にコードがエラーになります。スケジュールはその前の行で終わります。</translation>
    </message>
    <message>
        <source>The delay of retry %1 can pass the 24.8 days that a JavaScript timer holds, and the timer then fires at once. The schedule ends at the row before.</source>
        <translation>リトライ %1 の待ち時間は JavaScript のタイマーが扱える 24.8 日を超えることがあり、その場合タイマーはすぐに発火します。スケジュールはその前の行で終わります。</translation>
    </message>
    <message>
        <source>The list has no item for retry %1, so the code gives no delay there. The schedule ends at the row before.</source>
        <translation>リストにリトライ %1 の項目がないため、コードはそこで待ち時間を返しません。スケジュールはその前の行で終わります。</translation>
    </message>
    <message>
        <source>A duration at retry %1 is longer than the code can hold or wait, so it fails there. The schedule ends at the row before.</source>
        <translation>リトライ %1 の時間はコードが保持または待機できる長さを超えるため、そこで失敗します。スケジュールはその前の行で終わります。</translation>
    </message>
    <message>
        <source>%1; the first attempt hangs for ever</source>
        <translation>%1、最初の試行が終わりません</translation>
    </message>
    <message>
        <source>%1 if attempts fail at once, or %2 if they time out</source>
        <translation>%1（すぐ失敗する場合）または %2（タイムアウトする場合）</translation>
    </message>
    <message>
        <source>The first attempt never ends, so nothing is retried. It needs a timeout, or a deadline that cuts.</source>
        <translation>最初の試行が終わらないため、リトライされません。タイムアウトか、打ち切る期限が必要です。</translation>
    </message>
    <message>
        <source>It waits %1 after the last attempt has failed, and only then gives up.</source>
        <translation>最後の試行が失敗した後、%1 待ってからあきらめます。</translation>
    </message>
    <message>
        <source>It waits after the last attempt has failed, and only then gives up.</source>
        <translation>最後の試行が失敗した後、待機してからあきらめます。</translation>
    </message>
    <message>
        <source>Give up at once</source>
        <translation>すぐにあきらめる</translation>
    </message>
    <message>
        <source>It must be a whole number from %1 to the limit of %2.</source>
        <translation>%1 から上限の %2 までの整数にしてください。</translation>
    </message>
    <message>
        <source>It must be from %1 to %2 seconds.</source>
        <translation>%1 から %2 秒までにしてください。</translation>
    </message>
    <message>
        <source>It must be from %1 to %2.</source>
        <translation>%1 から %2 までにしてください。</translation>
    </message>
    <message>
        <source>“%1” can be read two ways. For one fleet write %2%3, and for two write “%2, %3”.</source>
        <translation>「%1」は 2 通りに読めます。1 つの台数なら %2%3、2 つなら「%2, %3」と書いてください。</translation>
    </message>
    <message>
        <source>“%1” is several durations, where one is needed. The items of a list need commas between them.</source>
        <translation>時間が 1 つ必要ですが、「%1」には複数あります。リストの項目はコンマで区切ってください。</translation>
    </message>
    <message>
        <source>The comma in “%1,%2” would make two numbers of it. For one number write %3, and for two put a space after the comma.</source>
        <translation>「%1,%2」はコンマで 2 つの数に分かれます。1 つの数なら %3 と書き、2 つならコンマの後に空白を入れてください。</translation>
    </message>
    <message>
        <source>%1 was not replaced, because “%2” was read from it. Choose another name.</source>
        <translation>%1 は「%2」の読み込み元なので、置き換えませんでした。別の名前を選んでください。</translation>
    </message>
    <message>
        <source>%1 was not replaced, because it is another kind of file. Choose another name, or remove it first.</source>
        <translation>%1 は別の種類のファイルなので、置き換えませんでした。別の名前を選ぶか、先に削除してください。</translation>
    </message>
    <message>
        <source>Mend or hide this policy first. %1</source>
        <translation>先にこのポリシーを修正するか、非表示にしてください。%1</translation>
    </message>
    <message>
        <source>%1 already exists. Replace it?</source>
        <translation>%1 はすでに存在します。置き換えますか？</translation>
    </message>
    <message>
        <source>Out of date until “%1” is mended</source>
        <translation>「%1」を修正するまで、表示は最新ではありません</translation>
    </message>
    <message>
        <source>Timeouts and deadline</source>
        <translation>タイムアウトと期限</translation>
    </message>
    <message>
        <source>Functions. log is natural. Checks such as int32 and item end the schedule with a warning where real code would fail.</source>
        <translation>関数です。log は自然対数です。int32 や item などの検査は、実際のコードが失敗する箇所で警告を出してスケジュールを終えます。</translation>
    </message>
    <message>
        <source>Scanning… %1%</source>
        <translation>スキャン中… %1%</translation>
    </message>
    <message>
        <source>%1 has no SARIF format.</source>
        <translation>%1 には SARIF 形式がありません。</translation>
    </message>
    <message>
        <source>CSV and JSON hold every field, in seconds, whatever the language. Commands that speak of places in files also take sarif.</source>
        <translation>CSV と JSON は、言語にかかわらずすべての項目を秒単位で出力します。ファイル内の場所を扱うコマンドでは sarif も指定できます。</translation>
    </message>
    <message>
        <source>Also reads vendored, generated and test files, and those that Git ignores.</source>
        <translation>外部コード、生成されたファイル、テスト、Git が無視するファイルも読みます。</translation>
    </message>
    <message>
        <source>List every retry policy in source code and configs.</source>
        <translation>ソースコードと設定ファイルにあるリトライポリシーをすべて一覧にします。</translation>
    </message>
    <message>
        <source>A whole repository:</source>
        <translation>リポジトリ全体:</translation>
    </message>
    <message>
        <source>Its warnings, for a code scanning service:</source>
        <translation>コードスキャンサービス向けの警告:</translation>
    </message>
    <message>
        <source>--only belongs after --file.</source>
        <translation>--only は --file の後に指定してください。</translation>
    </message>
    <message>
        <source>A retry loop, a library call or a delay expression, in the language that --language names.</source>
        <translation>--language で指定した言語のリトライループ、ライブラリ呼び出し、または待ち時間の式です。</translation>
    </message>
    <message>
        <source>Keeps only the policy of this name from --file.</source>
        <translation>--file のうち、この名前のポリシーだけを使います。</translation>
    </message>
    <message>
        <source>Without a command it opens the window, on a workspace, a file or a folder if one is given. Nothing else needs a display.</source>
        <translation>コマンドを指定しない場合はウィンドウを開きます。ワークスペース、ファイル、フォルダーを指定することもできます。それ以外の操作にディスプレイは不要です。</translation>
    </message>
    <message>
        <source>The default of 15 s applies; infinity turns it off.</source>
        <translation>既定の 15 秒が適用されます。無効にするには infinity を指定します。</translation>
    </message>
    <message>
        <source>“%1” turns retries off.</source>
        <translation>「%1」によりリトライは無効になります。</translation>
    </message>
    <message>
        <source>The default of 1 applies; -1 turns retries off.</source>
        <translation>既定の 1 が適用されます。リトライを無効にするには -1 を指定します。</translation>
    </message>
    <message>
        <source>A duration needs a unit, as in 500ms or 1m30s.</source>
        <translation>時間には 500ms や 1m30s のように単位が必要です。</translation>
    </message>
    <message>
        <source>The value cannot be read, so the default applies.</source>
        <translation>値を読み取れないため、既定値が適用されます。</translation>
    </message>
    <message>
        <source>It has no default.</source>
        <translation>既定値はありません。</translation>
    </message>
    <message>
        <source>A retry_back_off needs it.</source>
        <translation>retry_back_off には必須です。</translation>
    </message>
    <message>
        <source>Envoy counts whole milliseconds, so %1 ms applies.</source>
        <translation>Envoy はミリ秒単位で数えるため、%1 ミリ秒が適用されます。</translation>
    </message>
    <message>
        <source>It must be one string, such as 5xx,reset.</source>
        <translation>5xx,reset のような 1 つの文字列にしてください。</translation>
    </message>
    <message>
        <source>The fragment has no retry_on, without which Envoy does not retry. It is taken to be set elsewhere.</source>
        <translation>この断片には retry_on がなく、それがないと Envoy はリトライしません。別の場所で設定されているものと仮定します。</translation>
    </message>
    <message>
        <source>A stream to a management server is retried for ever.</source>
        <translation>管理サーバーへのストリームは無制限にリトライされます。</translation>
    </message>
    <message>
        <source>The cluster&apos;s %1 limits how many requests retry at once, which is not modelled.</source>
        <translation>クラスターの %1 は同時にリトライするリクエスト数を制限しますが、これはモデル化されていません。</translation>
    </message>
    <message>
        <source>The policy of the cluster %1 replaces it.</source>
        <translation>クラスター %1 のポリシーが代わりに適用されます。</translation>
    </message>
    <message>
        <source>This looks like Envoy&apos;s retry policy, but is another system&apos;s.</source>
        <translation>Envoy のリトライポリシーに似ていますが、別のシステムのものです。</translation>
    </message>
    <message>
        <source>It belongs within route, not beside it.</source>
        <translation>route と並べるのではなく、route の中に書いてください。</translation>
    </message>
    <message>
        <source>No route here leads to this cluster, so a route&apos;s default timeout of 15 s is assumed.</source>
        <translation>このクラスターへのルートがないため、ルートの既定のタイムアウトである 15 秒を仮定します。</translation>
    </message>
    <message>
        <source>It must list at least one status code.</source>
        <translation>ステータスコードを 1 つ以上指定してください。</translation>
    </message>
    <message>
        <source>That is not one of gRPC&apos;s status codes.</source>
        <translation>gRPC のステータスコードではありません。</translation>
    </message>
    <message>
        <source>The key is spelt %1.</source>
        <translation>キーの正しい綴りは %1 です。</translation>
    </message>
    <message>
        <source>A method cannot have both that and a retryPolicy.</source>
        <translation>1 つのメソッドにこれと retryPolicy の両方は指定できません。</translation>
    </message>
    <message>
        <source>“%1” is not a retryPolicy, and is not modelled.</source>
        <translation>「%1」は retryPolicy ではないため、モデル化されていません。</translation>
    </message>
    <message>
        <source>The policy applies to no method, because its name list is missing or empty. [{}] stands for all.</source>
        <translation>name のリストがないか空のため、このポリシーはどのメソッドにも適用されません。すべてに適用するには [{}] を指定します。</translation>
    </message>
    <message>
        <source>A method needs its service.</source>
        <translation>method には service が必要です。</translation>
    </message>
    <message>
        <source>A name can be listed only once.</source>
        <translation>同じ名前は 1 回しか指定できません。</translation>
    </message>
    <message>
        <source>It must be above 0 and at most 1000.</source>
        <translation>0 より大きく 1000 以下にしてください。</translation>
    </message>
    <message>
        <source>It must be above 0.</source>
        <translation>0 より大きくしてください。</translation>
    </message>
    <message>
        <source>Envoy does not know that condition.</source>
        <translation>Envoy が知らない条件です。</translation>
    </message>
    <message>
        <source>It needs %1, which is not set.</source>
        <translation>%1 が必要ですが、設定されていません。</translation>
    </message>
    <message>
        <source>Without a working condition in %1, Envoy retries only a request that has an x-envoy-retry-on header.</source>
        <translation>%1 に有効な条件がないため、Envoy は x-envoy-retry-on ヘッダーのあるリクエストしかリトライしません。</translation>
    </message>
    <message>
        <source>The timeout of the whole request comes first.</source>
        <translation>リクエスト全体のタイムアウトが先に来ます。</translation>
    </message>
    <message>
        <source>A try that reaches “%1” ends the request, because %2 has none of 5xx, gateway-error and reset. Only other failures are modelled.</source>
        <translation>%2 に 5xx、gateway-error、reset のいずれもないため、試行が「%1」に達するとリクエストは終了します。モデル化されるのはそれ以外の失敗だけです。</translation>
    </message>
    <message>
        <source>Spring reads a whole number with one unit, as in 1500ms, or the form PT1.5S.</source>
        <translation>Spring が読めるのは、1500ms のような整数と 1 つの単位、または PT1.5S の形式です。</translation>
    </message>
    <message>
        <source>It must be at least 0 and below 1.</source>
        <translation>0 以上 1 未満にしてください。</translation>
    </message>
    <message>
        <source>The delays come from the intervalBiFunction, whose code is not in this file.</source>
        <translation>待ち時間は intervalBiFunction で決まりますが、そのコードはこのファイルにありません。</translation>
    </message>
    <message>
        <source>It counts only where waitDuration is set beside it, or in an instance based on it.</source>
        <translation>同じ場所か、それを継承するインスタンスに waitDuration がある場合にだけ有効です。</translation>
    </message>
    <message>
        <source>It is not inherited where waitDuration is set anew, so 0.5 applies.</source>
        <translation>waitDuration を設定し直すと継承されないため、0.5 が適用されます。</translation>
    </message>
    <message>
        <source>A timelimiter has this name too. If it guards the same call, give its timeoutDuration as the timeout.</source>
        <translation>同じ名前の timelimiter があります。同じ呼び出しに適用される場合は、その timeoutDuration をタイムアウトとして指定してください。</translation>
    </message>
    <message>
        <source>Resilience4j does not read “%1”. Policies stand under instances or configs.</source>
        <translation>Resilience4j は「%1」を読みません。ポリシーは instances または configs の下に書きます。</translation>
    </message>
    <message>
        <source>This is under the profiles that the file activates: %1.</source>
        <translation>ファイルが有効にしているプロファイル（%1）での値です。</translation>
    </message>
    <message>
        <source>This kind of workflow ends after %1 s.</source>
        <translation>この種類のワークフローは %1 秒で終了します。</translation>
    </message>
    <message>
        <source>For TimeoutSeconds, give the time that is left when this state starts.</source>
        <translation>TimeoutSeconds には、このステートの開始時点で残っている時間を指定してください。</translation>
    </message>
    <message>
        <source>The workflow&apos;s TimeoutSeconds or time limit is up before this state starts.</source>
        <translation>このステートが始まる前に、ワークフローの TimeoutSeconds または時間制限に達します。</translation>
    </message>
    <message>
        <source>The deadline is the workflow&apos;s TimeoutSeconds or time limit, less %1 s in Wait states. The other states that run before this one are taken to need no time.</source>
        <translation>期限は、ワークフローの TimeoutSeconds または時間制限から Wait ステートの %1 秒を引いたものです。先に実行される他のステートには時間がかからないものと仮定します。</translation>
    </message>
    <message>
        <source>It must list at least one error.</source>
        <translation>エラーを 1 つ以上指定してください。</translation>
    </message>
    <message>
        <source>States.ALL must stand alone, in the last retrier.</source>
        <translation>States.ALL は最後のリトライアーに単独で指定してください。</translation>
    </message>
    <message>
        <source>No error reaches this retrier: an earlier one takes each, and States.Runtime is never retried.</source>
        <translation>このリトライアーに届くエラーはありません。先のリトライアーがすべて受け取り、States.Runtime はリトライされません。</translation>
    </message>
    <message>
        <source>An attempt that reaches “%1” is not retried here, because ErrorEquals lacks States.Timeout. Only other failures are modelled.</source>
        <translation>ErrorEquals に States.Timeout がないため、「%1」に達した試行はここではリトライされません。モデル化されるのはそれ以外の失敗だけです。</translation>
    </message>
    <message>
        <source>An attempt is taken to send no heartbeat, so HeartbeatSeconds is its timeout.</source>
        <translation>試行はハートビートを送らないものと仮定し、HeartbeatSeconds をタイムアウトとします。</translation>
    </message>
    <message>
        <source>It belongs to the state, not to a retrier.</source>
        <translation>リトライアーではなくステートに書いてください。</translation>
    </message>
    <message>
        <source>Only a Task, Parallel or Map state can have a Retry.</source>
        <translation>Retry を指定できるのは Task、Parallel、Map ステートだけです。</translation>
    </message>
    <message>
        <source>It cannot stand beside the strategy&apos;s other settings.</source>
        <translation>戦略の他の設定と一緒には指定できません。</translation>
    </message>
    <message>
        <source>A sync:// transport handles each message at once, and does not retry.</source>
        <translation>sync:// トランスポートはメッセージをその場で処理し、リトライしません。</translation>
    </message>
    <message>
        <source>It counts only in [%1].</source>
        <translation>[%1] の中でだけ有効です。</translation>
    </message>
    <message>
        <source>systemd cannot read the value, and keeps the one before it or the default.</source>
        <translation>systemd はこの値を読み取れず、直前の値または既定値を使います。</translation>
    </message>
    <message>
        <source>Type=oneshot does not allow it.</source>
        <translation>Type=oneshot では指定できません。</translation>
    </message>
    <message>
        <source>Only Type=oneshot can have two commands. An empty ExecStart= clears the one before.</source>
        <translation>コマンドを 2 つ持てるのは Type=oneshot だけです。空の ExecStart= で前のコマンドを消去できます。</translation>
    </message>
    <message>
        <source>The service is taken to exit as “%1” says. No other failure restarts it.</source>
        <translation>サービスは「%1」のとおりに終了するものと仮定します。それ以外の失敗では再起動されません。</translation>
    </message>
    <message>
        <source>With Restart=%1, the service is not restarted after a failure.</source>
        <translation>Restart=%1 では、失敗したサービスは再起動されません。</translation>
    </message>
    <message>
        <source>Restart is not set, so the service is never restarted.</source>
        <translation>Restart が設定されていないため、サービスは再起動されません。</translation>
    </message>
    <message>
        <source>Restart=%1 does not restart a service that exits with an error code. It is taken to fail in a way that does restart it.</source>
        <translation>Restart=%1 は、エラーコードで終了したサービスを再起動しません。再起動の対象になる失敗をするものと仮定します。</translation>
    </message>
    <message>
        <source>Restart is taken to be set elsewhere, to always or on-failure.</source>
        <translation>Restart は別の場所で always または on-failure に設定されているものと仮定します。</translation>
    </message>
    <message>
        <source>RestartMaxDelaySec is shorter, and applies from the first restart.</source>
        <translation>RestartMaxDelaySec のほうが短いため、最初の再起動から適用されます。</translation>
    </message>
    <message>
        <source>The delay grows only with both RestartSteps and RestartMaxDelaySec.</source>
        <translation>待ち時間が増えるのは RestartSteps と RestartMaxDelaySec の両方がある場合だけです。</translation>
    </message>
    <message>
        <source>A RestartSec of 0 does not grow.</source>
        <translation>RestartSec が 0 の場合は増えません。</translation>
    </message>
    <message>
        <source>WatchdogSec ends a run that stops reporting. To model that, give the length of such a run as the attempt time.</source>
        <translation>WatchdogSec は報告の途絶えた実行を終了させます。これをモデル化するには、その実行の長さを試行時間として指定してください。</translation>
    </message>
    <message>
        <source>TimeoutStartSec bounds a service of Type=oneshot.</source>
        <translation>Type=oneshot のサービスを制限するのは TimeoutStartSec です。</translation>
    </message>
    <message>
        <source>The service is taken to fail before it is ready, so TimeoutStartSec bounds each attempt.</source>
        <translation>サービスは準備完了の前に失敗するものと仮定し、TimeoutStartSec を各試行のタイムアウトとします。</translation>
    </message>
    <message>
        <source>TimeoutStartSec bounds only the start-up of this service, not its run, and is not modelled.</source>
        <translation>TimeoutStartSec が制限するのはこのサービスの起動だけで実行全体ではないため、モデル化されていません。</translation>
    </message>
    <message>
        <source>The sleep in ExecStartPre counts as attempt time.</source>
        <translation>ExecStartPre の sleep は試行時間として数えます。</translation>
    </message>
    <message>
        <source>Further warnings are not shown.</source>
        <translation>これ以降の警告は表示されません。</translation>
    </message>
    <message>
        <source>“%1” has no effect. %2</source>
        <translation>「%1」は効果がありません。%2</translation>
    </message>
    <message>
        <source>“%1” is not a known setting here, and is left out.</source>
        <translation>「%1」はここでは不明な設定のため、無視します。</translation>
    </message>
    <message>
        <source>“%1” is not a known setting here, and is left out. Did you mean “%2”?</source>
        <translation>「%1」はここでは不明な設定のため、無視します。「%2」の誤りではありませんか？</translation>
    </message>
    <message>
        <source>%1 rejects “%2”. %3</source>
        <translation>%1 は「%2」を受け付けません。%3</translation>
    </message>
    <message>
        <source>%1 rejects a policy without “%2”. %3</source>
        <translation>%1 は「%2」のないポリシーを受け付けません。%3</translation>
    </message>
    <message>
        <source>It must be a whole number of at least %1.</source>
        <translation>%1 以上の整数にしてください。</translation>
    </message>
    <message>
        <source>A duration must be in seconds and end in s, as in %1s.</source>
        <translation>時間は %1s のように秒単位で書き、末尾に s を付けてください。</translation>
    </message>
    <message>
        <source>It is a binary file, not text.</source>
        <translation>テキストではなくバイナリファイルです。</translation>
    </message>
    <message>
        <source>There is no retry policy here: no retry loop, no call of a known library, and no config in a known format.</source>
        <translation>リトライポリシーが見つかりません。リトライループ、既知のライブラリの呼び出し、既知の形式の設定のいずれもありません。</translation>
    </message>
    <message>
        <source>It needs values from outside the file: %1.</source>
        <translation>ファイルの外にある値が必要です: %1。</translation>
    </message>
    <message>
        <source>The nearest preset is “%1”.</source>
        <translation>最も近いプリセットは「%1」です。</translation>
    </message>
    <message>
        <source>The library takes a duration here, and does not read a bare number as seconds. Write the unit, as in %1ms or %1s.</source>
        <translation>ライブラリはここで時間の型を受け取り、単位のない数値を秒とは解釈しません。%1ms や %1s のように単位を付けてください。</translation>
    </message>
    <message>
        <source>The retry limit cannot be worked out for random delays.</source>
        <translation>待ち時間がランダムな場合、リトライ上限は算出できません。</translation>
    </message>
    <message>
        <source>Place</source>
        <translation>場所</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>ライブラリ</translation>
    </message>
    <message>
        <source>Attempts</source>
        <translation>試行回数</translation>
    </message>
    <message>
        <source>Gives up after</source>
        <translation>打ち切りまで</translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>own loop</source>
        <translation>独自のループ</translation>
    </message>
    <message>
        <source>Files: %1. Policies: %2. Not read: %3.</source>
        <translation>ファイル: %1、ポリシー: %2、読めなかった箇所: %3。</translation>
    </message>
    <message>
        <source>Passed over as vendored, generated or tests: %1.</source>
        <translation>外部コード、生成物、テストとして除外: %1。</translation>
    </message>
    <message>
        <source>Not read</source>
        <translation>読めなかった箇所</translation>
    </message>
    <message>
        <source>There is no file or folder %1.</source>
        <translation>ファイルまたはフォルダー %1 がありません。</translation>
    </message>
    <message>
        <source>breaks off</source>
        <translation>途中で終了</translation>
    </message>
    <message>
        <source>No policy is called “%1”. There are: %2.</source>
        <translation>「%1」という名前のポリシーはありません。あるのは %2 です。</translation>
    </message>
    <message>
        <source>Paste a retry loop, a library call, a config, or just the expression that gives the delay.</source>
        <translation>リトライループ、ライブラリ呼び出し、設定、または待ち時間の式を貼り付けてください。</translation>
    </message>
    <message>
        <source>&amp;Next</source>
        <translation>次へ(&amp;N)</translation>
    </message>
    <message>
        <source>This holds a whole policy. Next shows how it was read.</source>
        <translation>ポリシー全体が含まれています。「次へ」で読み取り結果を確認できます。</translation>
    </message>
    <message>
        <source>Policies Found</source>
        <translation>見つかったポリシー</translation>
    </message>
    <message>
        <source>Tick the policies to add.</source>
        <translation>追加するポリシーにチェックを付けてください。</translation>
    </message>
    <message>
        <source>Start from %1</source>
        <translation>%1 から始める</translation>
    </message>
    <message>
        <source>%1 are ticked, and the workspace has room for %2.</source>
        <translation>%1 件が選択されていますが、ワークスペースの空きは %2 件です。</translation>
    </message>
    <message>
        <source>To add: %1</source>
        <translation>追加: %1 件</translation>
    </message>
    <message>
        <source>not read</source>
        <translation>読めません</translation>
    </message>
    <message>
        <source>Scan a Folder</source>
        <translation>フォルダーをスキャン</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>読み込み中…</translation>
    </message>
    <message>
        <source>Scan a &amp;Folder…</source>
        <translation>フォルダーをスキャン(&amp;F)…</translation>
    </message>
    <message>
        <source>The picture&apos;s title.</source>
        <translation>画像のタイトル。</translation>
    </message>
    <message>
        <source>Whether the cumulative view has a panel for the spread. Unless told, it has one where the bands are too thin to see.</source>
        <translation>累積ビューにばらつきのパネルを付けるかどうか。指定しない場合は、帯が細くて見えないときに付きます。</translation>
    </message>
    <message>
        <source>Set %1 to %2</source>
        <translation>%1 を %2 にする</translation>
    </message>
    <message>
        <source>Outlasts %1</source>
        <translation>%1 を乗り切る</translation>
    </message>
    <message>
        <source>Gives up within %1</source>
        <translation>%1 以内に打ち切り</translation>
    </message>
    <message>
        <source>Waits at most %1</source>
        <translation>待ち時間は最長 %1</translation>
    </message>
    <message>
        <source>At most %1 calls</source>
        <translation>呼び出しは最大 %1 回</translation>
    </message>
    <message>
        <source>A failure can say how long to wait, as with Retry-After. This is the wait when it does not.</source>
        <translation>Retry-After のように、失敗時に待ち時間が指示されることがあります。これは指示がない場合の待ち時間です。</translation>
    </message>
    <message>
        <source>Line %1 is a directive of a template, which must be rendered first.</source>
        <translation>%1 行目はテンプレートの命令です。先にレンダリングしてください。</translation>
    </message>
    <message>
        <source>By line %1, the file is past the limit of 10,000 policies.</source>
        <translation>%1 行目までに、ポリシー数が上限の 10,000 を超えています。</translation>
    </message>
    <message>
        <source>A 0 counts as not set, so the default of %1 applies.</source>
        <translation>0 は未設定とみなされ、既定値の %1 が適用されます。</translation>
    </message>
    <message>
        <source>With no retry_count and no max_retry_duration, a failed job waits for its next scheduled run.</source>
        <translation>retry_count も max_retry_duration もない場合、失敗したジョブは次の定期実行を待ちます。</translation>
    </message>
    <message>
        <source>A Pub/Sub target has no deadline.</source>
        <translation>Pub/Sub ターゲットに期限はありません。</translation>
    </message>
    <message>
        <source>The service is taken to scale automatically, which gives an attempt 10 minutes.</source>
        <translation>サービスは自動スケーリングと仮定しています。その場合、1 回の試行は 10 分までです。</translation>
    </message>
    <message>
        <source>Google does not publish how fast the delay grows from minimum_backoff to maximum_backoff. It is taken to double.</source>
        <translation>minimum_backoff から maximum_backoff までの待ち時間の増え方は公開されていません。2 倍ずつと仮定しています。</translation>
    </message>
    <message>
        <source>“%1” is no condition or status code. Part them by commas alone.</source>
        <translation>「%1」は条件でもステータスコードでもありません。カンマだけで区切ってください。</translation>
    </message>
    <message>
        <source>The route has no retries, so the mesh&apos;s default applies. It is taken to be Istio&apos;s own: 2 retries, where no connection is made.</source>
        <translation>ルートに retries がないため、メッシュの既定値が適用されます。Istio 標準の、接続できない場合のリトライ 2 回と仮定しています。</translation>
    </message>
    <message>
        <source>With no attempts, retries can have no other setting.</source>
        <translation>attempts が 0 の場合、retries に他の設定は指定できません。</translation>
    </message>
    <message>
        <source>With OnFailure, the Job fails only once the container has been restarted.</source>
        <translation>OnFailure では、コンテナが再起動されて初めて Job が失敗します。</translation>
    </message>
    <message>
        <source>With OnFailure, the Job fails as the last restart begins, so that attempt is cut short.</source>
        <translation>OnFailure では、最後の再起動が始まった時点で Job が失敗するため、その試行は途中で打ち切られます。</translation>
    </message>
    <message>
        <source>The Pod&apos;s activeDeadlineSeconds replaces it with one whose restarts count from 0, which is not modelled.</source>
        <translation>Pod の activeDeadlineSeconds により、再起動回数を 0 から数える新しい Pod に置き換わりますが、これはモデル化されていません。</translation>
    </message>
    <message>
        <source>“%1” also limits the failures of all indexes together, which is not modelled.</source>
        <translation>「%1」は全インデックスの失敗の合計も制限しますが、これはモデル化されていません。</translation>
    </message>
    <message>
        <source>The restartPolicy is not in this file, and is taken to be Never.</source>
        <translation>restartPolicy がこのファイルにないため、Never と仮定しています。</translation>
    </message>
    <message>
        <source>The next scheduled run replaces a Job that is still retrying, which is not modelled.</source>
        <translation>次の定期実行がリトライ中の Job を置き換えますが、これはモデル化されていません。</translation>
    </message>
    <message>
        <source>The state is past the limit of 100 retriers.</source>
        <translation>ステートのリトライ設定が上限の 100 個を超えています。</translation>
    </message>
    <message>
        <source>“%1” is not written out in this file.</source>
        <translation>「%1」の内容はこのファイルに書かれていません。</translation>
    </message>
    <message>
        <source>Line %1: the values repeat or nest more than the file could hold.</source>
        <translation>%1 行目: 値の繰り返しまたは入れ子が、ファイルに収まる量を超えています。</translation>
    </message>
    <message>
        <source>Line %1 is not valid Terraform.</source>
        <translation>%1 行目は正しい Terraform ではありません。</translation>
    </message>
    <message>
        <source>The config in this string is broken. %1</source>
        <translation>この文字列内の設定は壊れています。%1</translation>
    </message>
    <message>
        <source>This could be %1 or %2, which differ. No import tells which.</source>
        <translation>%1 と %2 のどちらの可能性もあり、両者は動作が異なります。どちらかを示すインポートがありません。</translation>
    </message>
    <message>
        <source>“%1” on line %2 bears on the retries, and is not understood.</source>
        <translation>%2 行目の「%1」はリトライに影響しますが、解釈できません。</translation>
    </message>
    <message>
        <source>Settings come from “%1” on line %2, and this file does not tell what they are.</source>
        <translation>設定は %2 行目の「%1」から来ていますが、その内容はこのファイルからは分かりません。</translation>
    </message>
    <message>
        <source>The settings are spread over too many places to follow.</source>
        <translation>設定があまりに多くの場所に分かれているため、追跡できません。</translation>
    </message>
    <message>
        <source>This is only a part of a policy. The code that uses it sets the rest.</source>
        <translation>これはポリシーの一部にすぎません。残りはこれを使うコードが設定します。</translation>
    </message>
    <message>
        <source>The library ignores it here.</source>
        <translation>ここではライブラリに無視されます。</translation>
    </message>
    <message>
        <source>This setting is not modelled.</source>
        <translation>この設定はモデル化されていません。</translation>
    </message>
    <message>
        <source>Its value is not understood.</source>
        <translation>値を解釈できません。</translation>
    </message>
    <message>
        <source>It is set only under a condition.</source>
        <translation>条件付きでのみ設定されています。</translation>
    </message>
    <message>
        <source>The code that gives the delays is not in this file.</source>
        <translation>待ち時間を決めるコードがこのファイルにありません。</translation>
    </message>
    <message>
        <source>%1 applies instead.</source>
        <translation>代わりに %1 が適用されます。</translation>
    </message>
    <message>
        <source>With these settings it makes only one attempt.</source>
        <translation>この設定では試行は 1 回だけです。</translation>
    </message>
    <message>
        <source>Its deadline depends on a value that is not in this file.</source>
        <translation>期限が、このファイルにない値に依存しています。</translation>
    </message>
    <message>
        <source>It uses the clock in a way that is not understood.</source>
        <translation>時刻の使い方を解釈できません。</translation>
    </message>
    <message>
        <source>It is not clear what ends the retries.</source>
        <translation>リトライが終わる条件がわかりません。</translation>
    </message>
    <message>
        <source>It takes its turns from “%1”, which is not understood.</source>
        <translation>繰り返しの元になる「%1」を解釈できません。</translation>
    </message>
    <message>
        <source>It is not clear how long “%1” waits.</source>
        <translation>「%1」の待ち時間がわかりません。</translation>
    </message>
    <message>
        <source>Its functions call each other too deeply.</source>
        <translation>関数の呼び出しが深すぎます。</translation>
    </message>
    <message>
        <source>The sleep in line %1 is not awaited, so nothing waits for it.</source>
        <translation>%1 行目のスリープは await されていないため、実際には待機しません。</translation>
    </message>
    <message>
        <source>It changes a list as it goes, which is not understood.</source>
        <translation>実行中にリストを変更しているため、解釈できません。</translation>
    </message>
    <message>
        <source>The code in line %1 is not understood.</source>
        <translation>%1 行目のコードを解釈できません。</translation>
    </message>
    <message>
        <source>“%1” is not understood.</source>
        <translation>「%1」を解釈できません。</translation>
    </message>
    <message>
        <source>The items of “%1” are not in this file.</source>
        <translation>「%1」の要素がこのファイルにありません。</translation>
    </message>
    <message>
        <source>“%1” can be set outside this file. Its default is used.</source>
        <translation>「%1」はこのファイルの外で設定できます。ここでは既定値を使います。</translation>
    </message>
    <message>
        <source>The code is nested too deeply.</source>
        <translation>コードの入れ子が深すぎます。</translation>
    </message>
    <message>
        <source>It waits for two timers at once.</source>
        <translation>2 つのタイマーを同時に待っています。</translation>
    </message>
    <message>
        <source>It depends on the inner loop in line %1.</source>
        <translation>%1 行目の内側のループに依存しています。</translation>
    </message>
    <message>
        <source>Its delay comes from “%1”, which is not understood.</source>
        <translation>待ち時間の元になる「%1」を解釈できません。</translation>
    </message>
    <message>
        <source>Its limit depends on a value that is not in this file.</source>
        <translation>上限が、このファイルにない値に依存しています。</translation>
    </message>
    <message>
        <source>It retries more often than the limit of 100,000 times.</source>
        <translation>リトライ回数が上限の 100,000 回を超えています。</translation>
    </message>
    <message>
        <source>Its waits depend on each other in a way that is not understood.</source>
        <translation>待機どうしの依存関係を解釈できません。</translation>
    </message>
    <message>
        <source>The limit and the deadline differ in whether a wait follows the last attempt. The one that comes first decides.</source>
        <translation>最後の試行の後に待機するかどうかが、上限と期限で異なります。先に達するほうに従います。</translation>
    </message>
    <message>
        <source>It waits as long as the failure says, and has no delay of its own.</source>
        <translation>失敗時に指示された時間だけ待機し、独自の待ち時間はありません。</translation>
    </message>
    <message>
        <source>It makes the same call more than once in a turn.</source>
        <translation>1 回の繰り返しの中で同じ呼び出しを複数回行っています。</translation>
    </message>
    <message>
        <source>What happens before its first turn is not understood.</source>
        <translation>最初の繰り返しより前の処理を解釈できません。</translation>
    </message>
    <message>
        <source>It compares “%1” with a limit, but is not seen to change it.</source>
        <translation>「%1」を上限と比較していますが、その値を変更する箇所が見つかりません。</translation>
    </message>
    <message>
        <source>It also waits before its first attempt. Times count from that attempt.</source>
        <translation>最初の試行の前にも待機します。時間はその試行から数えます。</translation>
    </message>
    <message>
        <source>The last wait is cut to the time left, as if attempts took no time.</source>
        <translation>最後の待機は、試行に時間がかからないものとして残り時間まで短縮します。</translation>
    </message>
    <message>
        <source>It retries differently for different failures.</source>
        <translation>失敗の種類によってリトライの方法が異なります。</translation>
    </message>
    <message>
        <source>Its delay cannot be written as a formula.</source>
        <translation>待ち時間を式で表せません。</translation>
    </message>
    <message>
        <source>It has too many branches to follow.</source>
        <translation>分岐が多すぎて追跡できません。</translation>
    </message>
    <message>
        <source>How it retries depends on a setting that is not in this file.</source>
        <translation>リトライの方法が、このファイルにない設定に依存しています。</translation>
    </message>
    <message>
        <source>It holds a sleep that could not be followed.</source>
        <translation>追跡できないスリープが含まれています。</translation>
    </message>
    <message>
        <source>A particular kind of failure has a wait of its own. This is the wait for the others.</source>
        <translation>特定の種類の失敗には専用の待ち時間があります。これはそれ以外の失敗の待ち時間です。</translation>
    </message>
    <message>
        <source>This part has a syntax error, so a policy in it cannot be read.</source>
        <translation>この部分には構文エラーがあるため、中のポリシーを読み取れません。</translation>
    </message>
    <message>
        <source>“%1” is not a function of this file.</source>
        <translation>「%1」はこのファイルの関数ではありません。</translation>
    </message>
    <message>
        <source>The code is larger than the limit of 16 MiB.</source>
        <translation>コードが上限の 16 MiB を超えています。</translation>
    </message>
    <message>
        <source>The text takes too long to parse. It may not be code in this language.</source>
        <translation>テキストの解析に時間がかかりすぎます。この言語のコードではない可能性があります。</translation>
    </message>
    <message>
        <source>No policy makes a retry.</source>
        <translation>リトライするポリシーがありません。</translation>
    </message>
    <message>
        <source>Last served</source>
        <translation>最後の処理</translation>
    </message>
    <message>
        <source>Peak retries a second</source>
        <translation>毎秒リトライのピーク</translation>
    </message>
    <message>
        <source>Peak at</source>
        <translation>ピークの時点</translation>
    </message>
    <message>
        <source>The next attempt from %1</source>
        <translation>%1 以降の次の試行</translation>
    </message>
    <message>
        <source>no. %1 at %2</source>
        <translation>%1 回目、%2</translation>
    </message>
    <message>
        <source>No policy has jitter, so every retry starts at a fixed time.</source>
        <translation>ジッターのあるポリシーがないため、どのリトライも決まった時刻に始まります。</translation>
    </message>
    <message>
        <source>When each attempt is made</source>
        <translation>各試行が行われる時点</translation>
    </message>
    <message>
        <source>One mark for each attempt</source>
        <translation>試行ごとに 1 つの印</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>タイムライン</translation>
    </message>
    <message>
        <source>Where does each attempt fall on one time axis?</source>
        <translation>各試行は同じ時間軸のどこに来るか</translation>
    </message>
    <message>
        <source>Outlasts it</source>
        <translation>乗り切る確率</translation>
    </message>
    <message>
        <source>Average lag</source>
        <translation>平均の遅れ</translation>
    </message>
    <message>
        <source>Longest lag</source>
        <translation>最長の遅れ</translation>
    </message>
    <message>
        <source>Failed retries</source>
        <translation>失敗したリトライ</translation>
    </message>
    <message>
        <source>Chance it runs</source>
        <translation>実行される確率</translation>
    </message>
    <message>
        <source>Since the first failure</source>
        <translation>最初の失敗から</translation>
    </message>
    <message>
        <source>%1 attempts; gives up after %2</source>
        <translation>試行 %1 回、%2 後に打ち切り</translation>
    </message>
    <message>
        <source>From retry %1 on, jitter can take the delay past the cap of %2, by up to %3. That is often intended: it keeps clients apart.</source>
        <translation>リトライ %1 以降、ジッターにより待ち時間が上限 %2 を最大 %3 超えることがあります。クライアントを分散させるため、多くは意図されたものです。</translation>
    </message>
    <message>
        <source>× gives up</source>
        <translation>× 打ち切り</translation>
    </message>
    <message>
        <source>Copied the chart.</source>
        <translation>グラフをコピーしました。</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>問い</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>スケジュール</translation>
    </message>
    <message>
        <source>Chain</source>
        <translation>チェーン</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>サーバー</translation>
    </message>
    <message>
        <source>Automatic scale</source>
        <translation>目盛りは自動</translation>
    </message>
    <message>
        <source>Spread under the cumulative chart</source>
        <translation>累積グラフの下にばらつきを表示</translation>
    </message>
    <message>
        <source>Chart options</source>
        <translation>グラフの設定</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>タイトル</translation>
    </message>
    <message>
        <source>&amp;Title</source>
        <translation>タイトル(&amp;T)</translation>
    </message>
    <message>
        <source>Roll a R&amp;un</source>
        <translation>1 回試す(&amp;U)</translation>
    </message>
    <message>
        <source>Roll a run</source>
        <translation>1 回試す</translation>
    </message>
    <message>
        <source>Draw one random run of the selected policy, through the outage if one is set</source>
        <translation>選択中のポリシーをランダムに 1 回実行して描きます。障害が設定されていれば、それも反映します</translation>
    </message>
    <message>
        <source>attempts: %1</source>
        <translation>試行: %1</translation>
    </message>
    <message>
        <source>from the start of the first attempt</source>
        <translation>最初の試行の開始から</translation>
    </message>
    <message>
        <source>Add a delay</source>
        <translation>待ち時間を追加</translation>
    </message>
    <message>
        <source>Add a delay. To remove one, empty its field.</source>
        <translation>待ち時間を追加します。削除するには、その欄を空にします。</translation>
    </message>
    <message>
        <source>Randomness</source>
        <translation>ランダム性</translation>
    </message>
    <message>
        <source>0 to 100% (full jitter)</source>
        <translation>0〜100%(フルジッター)</translation>
    </message>
    <message>
        <source>50 to 100% (equal jitter)</source>
        <translation>50〜100%(イコールジッター)</translation>
    </message>
    <message>
        <source>Plus or minus a percentage</source>
        <translation>一定の割合で増減</translation>
    </message>
    <message>
        <source>Plus a random time</source>
        <translation>ランダムな時間を加算</translation>
    </message>
    <message>
        <source>Plus a growing random time</source>
        <translation>増えていくランダムな時間を加算</translation>
    </message>
    <message>
        <source>Within the cap</source>
        <translation>上限の範囲内</translation>
    </message>
    <message>
        <source>After the cap</source>
        <translation>上限の適用後</translation>
    </message>
    <message>
        <source>Share of runs</source>
        <translation>実行の割合</translation>
    </message>
    <message>
        <source>More &amp;Goals</source>
        <translation>その他の目標(&amp;G)</translation>
    </message>
    <message>
        <source>e.g. 3 d</source>
        <translation>例: 3 日</translation>
    </message>
    <message>
        <source>More goals</source>
        <translation>その他の目標</translation>
    </message>
    <message>
        <source>Change goal</source>
        <translation>目標の変更</translation>
    </message>
    <message>
        <source>Added a copy of “%1”.</source>
        <translation>「%1」のコピーを追加しました。</translation>
    </message>
    <message>
        <source>Removed “%1”. Undo brings it back.</source>
        <translation>「%1」を削除しました。「元に戻す」で戻せます。</translation>
    </message>
    <message>
        <source>Added “%1”.</source>
        <translation>「%1」を追加しました。</translation>
    </message>
    <message>
        <source>Done: %1.</source>
        <translation>完了: %1。</translation>
    </message>
    <message>
        <source>This meets the goal. The arrow lists other ways.</source>
        <translation>これで目標を満たします。矢印からほかの方法を選べます。</translation>
    </message>
    <message>
        <source>The first try and the retries, if all of them fail</source>
        <translation>すべて失敗した場合の、最初の試行とリトライの合計</translation>
    </message>
    <message>
        <source>On average, from the start of the first attempt</source>
        <translation>最初の試行の開始からの平均</translation>
    </message>
    <message>
        <source>Longest wait</source>
        <translation>最長の待ち時間</translation>
    </message>
    <message>
        <source>The longest delay that any run can reach</source>
        <translation>どの実行でも起こりうる最長の待ち時間</translation>
    </message>
    <message>
        <source>%1, or %2 with timeouts</source>
        <translation>%1(タイムアウト時は %2)</translation>
    </message>
    <message>
        <source>The goal is met.</source>
        <translation>目標を満たしています。</translation>
    </message>
    <message>
        <source>The goal is missed.</source>
        <translation>目標を満たしていません。</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>不明</translation>
    </message>
    <message>
        <source>No single fix</source>
        <translation>1 か所の変更では不可</translation>
    </message>
    <message>
        <source>No value of a single setting meets this goal and keeps the others.</source>
        <translation>1 つの設定を変えるだけでは、ほかの目標を保ったままこの目標を満たせません。</translation>
    </message>
    <message>
        <source>Results table</source>
        <translation>結果の表</translation>
    </message>
    <message>
        <source>Table options</source>
        <translation>表の設定</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>書き出す</translation>
    </message>
    <message>
        <source>Rows copied: %1.</source>
        <translation>%1 行をコピーしました。</translation>
    </message>
    <message>
        <source>Close the note</source>
        <translation>メモを閉じる</translation>
    </message>
    <message>
        <source>What does your retry policy really do?</source>
        <translation>そのリトライポリシーは、実際にはどう動くでしょうか</translation>
    </message>
    <message>
        <source>Scan</source>
        <translation>スキャン</translation>
    </message>
    <message>
        <source>Sidekiq, Celery, gRPC, Polly and many more, with their real defaults.</source>
        <translation>Sidekiq、Celery、gRPC、Polly などを、実際の既定値で開きます。</translation>
    </message>
    <message>
        <source>Paste a retry loop, a library call or a config.</source>
        <translation>リトライのループ、ライブラリの呼び出し、設定を貼り付けます。</translation>
    </message>
    <message>
        <source>Find every policy in a repository. You can also drop one here.</source>
        <translation>リポジトリ内のポリシーをすべて見つけます。ここにドロップすることもできます。</translation>
    </message>
    <message>
        <source>Design a schedule of your own.</source>
        <translation>独自のスケジュールを設計します。</translation>
    </message>
    <message>
        <source>It retries by sending itself a message, which is not followed.</source>
        <translation>自分自身にメッセージを送ってリトライしていますが、これは追跡しません。</translation>
    </message>
    <message>
        <source>cancels</source>
        <translation>取り消し</translation>
    </message>
    <message>
        <source>Whether abandoning an attempt stops all work in the layers below it, in a chain.</source>
        <translation>チェーンで、試行を放棄したときに下の層の処理をすべて止めるかどうか。</translation>
    </message>
    <message>
        <source>Stack the policies, outermost first, and count one request&apos;s calls.</source>
        <translation>ポリシーを外側から順に重ね、1 リクエストの呼び出し数を数えます。</translation>
    </message>
    <message>
        <source>A client that waits 4 s for a service that retries too:</source>
        <translation>自らもリトライするサービスを 4 秒待つクライアント:</translation>
    </message>
    <message>
        <source>A chain has from 1 to %1 layers, and this has %2.</source>
        <translation>チェーンの層は 1〜%1 個ですが、これは %2 個です。</translation>
    </message>
    <message>
        <source>without end</source>
        <translation>際限なく</translation>
    </message>
    <message>
        <source>for %1</source>
        <translation>%1 の間</translation>
    </message>
    <message>
        <source>If the dependency %1, “%2” can go on %3, but “%4” waits for it only %5.</source>
        <translation>依存先が%1場合、「%2」は %3 続くことがありますが、「%4」は %5 しか待ちません。</translation>
    </message>
    <message>
        <source>Cut it off after %1</source>
        <translation>%1 で中断する</translation>
    </message>
    <message>
        <source>Retry %1 of “%2” can never start while its caller still waits.</source>
        <translation>「%2」のリトライ %1 は、呼び出し元が待っている間には始まりません。</translation>
    </message>
    <message>
        <source>No layer has a timeout, so one call that hangs holds the request for ever.</source>
        <translation>どの層にもタイムアウトがないため、応答しない呼び出しが 1 つあるとリクエストは終わりません。</translation>
    </message>
    <message>
        <source>Time out a call after %1</source>
        <translation>呼び出しを %1 でタイムアウトにする</translation>
    </message>
    <message>
        <source>If the dependency %1: %2</source>
        <translation>依存先が%1場合: %2</translation>
    </message>
    <message>
        <source>hangs</source>
        <translation>応答しない</translation>
    </message>
    <message>
        <source>fails at once</source>
        <translation>すぐに失敗する</translation>
    </message>
    <message>
        <source>fails after %1</source>
        <translation>%1 後に失敗する</translation>
    </message>
    <message>
        <source>One request makes more than the limit of %1 attempts, over all layers.</source>
        <translation>1 リクエストの試行が、全層の合計で上限の %1 回を超えます。</translation>
    </message>
    <message>
        <source>Its calls never end. Give it a retry limit or a deadline, or put it below a timeout that cancels it.</source>
        <translation>呼び出しが終わりません。リトライの上限か期限を設けるか、取り消しを行うタイムアウトの下に置いてください。</translation>
    </message>
    <message>
        <source>A retry comes after the limit of 1e15 s. Give it a cap.</source>
        <translation>リトライが上限の 1e15 秒より後になります。待ち時間に上限を設けてください。</translation>
    </message>
    <message>
        <source>Attempts in all</source>
        <translation>試行の合計</translation>
    </message>
    <message>
        <source>After the caller left</source>
        <translation>呼び出し元が去った後</translation>
    </message>
    <message>
        <source>One request, if the dependency %1</source>
        <translation>1 リクエスト（依存先が%1場合）</translation>
    </message>
    <message>
        <source>Time since the request</source>
        <translation>リクエストからの時間</translation>
    </message>
    <message>
        <source>Attempts of each layer</source>
        <translation>各層の試行</translation>
    </message>
    <message>
        <source>What does one request do when each policy calls the one below it?</source>
        <translation>各ポリシーがその下のポリシーを呼ぶとき、1 リクエストはどうなるか</translation>
    </message>
    <message>
        <source>No budget</source>
        <translation>バジェットなし</translation>
    </message>
    <message>
        <source>Retries cost nothing.</source>
        <translation>リトライにコストはかかりません。</translation>
    </message>
    <message>
        <source>Earned by requests</source>
        <translation>リクエストで貯まる</translation>
    </message>
    <message>
        <source>A retry takes one token, and each new request adds the ratio.</source>
        <translation>リトライは 1 トークンを使い、新しいリクエストごとに比率の分が加わります。</translation>
    </message>
    <message>
        <source>Earned by successes</source>
        <translation>成功で貯まる</translation>
    </message>
    <message>
        <source>A retry takes one token, and each success adds the ratio.</source>
        <translation>リトライは 1 トークンを使い、成功ごとに比率の分が加わります。</translation>
    </message>
    <message>
        <source>AWS retry quota</source>
        <translation>AWS のリトライクォータ</translation>
    </message>
    <message>
        <source>A retry takes its cost. A success refunds its retry, or adds one token if it was the first try.</source>
        <translation>リトライはコストの分を使います。成功するとそのリトライの分が戻り、初回での成功なら 1 トークンが加わります。</translation>
    </message>
    <message>
        <source>gRPC throttling</source>
        <translation>gRPC のスロットリング</translation>
    </message>
    <message>
        <source>Each failure takes one token, each success adds the ratio, and a retry needs more than half to be left.</source>
        <translation>失敗ごとに 1 トークン減り、成功ごとに比率の分が加わります。リトライには半分を超える残量が必要です。</translation>
    </message>
    <message>
        <source>Waits the limit</source>
        <translation>上限だけ待つ</translation>
    </message>
    <message>
        <source>It waits as long as its limit, and retries.</source>
        <translation>上限の時間だけ待ってリトライします。</translation>
    </message>
    <message>
        <source>Gives up</source>
        <translation>諦める</translation>
    </message>
    <message>
        <source>It does not retry.</source>
        <translation>リトライしません。</translation>
    </message>
    <message>
        <source>Uses its own delay</source>
        <translation>自身の待ち時間を使う</translation>
    </message>
    <message>
        <source>It retries as if there were no Retry-After.</source>
        <translation>Retry-After がない場合と同じようにリトライします。</translation>
    </message>
    <message>
        <source>budget</source>
        <translation>バジェット</translation>
    </message>
    <message>
        <source>What fills and drains each client&apos;s bucket of retry tokens.</source>
        <translation>各クライアントのリトライ用トークンが何で増減するかです。</translation>
    </message>
    <message>
        <source>tokens</source>
        <translation>トークン</translation>
    </message>
    <message>
        <source>The tokens in a full bucket. It starts full.</source>
        <translation>満杯のバケットのトークン数です。満杯から始まります。</translation>
    </message>
    <message>
        <source>ratio</source>
        <translation>比率</translation>
    </message>
    <message>
        <source>The tokens that a request or a success adds: 0.1 pays for one retry in ten.</source>
        <translation>リクエストまたは成功 1 回で加わるトークン数です。0.1 なら 10 回につき 1 回リトライできます。</translation>
    </message>
    <message>
        <source>refill</source>
        <translation>補充</translation>
    </message>
    <message>
        <source>The tokens added each second.</source>
        <translation>毎秒加わるトークン数です。</translation>
    </message>
    <message>
        <source>retry cost</source>
        <translation>コスト</translation>
    </message>
    <message>
        <source>The tokens that a retry takes from an AWS quota.</source>
        <translation>リトライが AWS のクォータから使うトークン数です。</translation>
    </message>
    <message>
        <source>timeout cost</source>
        <translation>時間切れ時</translation>
    </message>
    <message>
        <source>The tokens that a retry after a timeout takes from an AWS quota.</source>
        <translation>タイムアウト後のリトライが AWS のクォータから使うトークン数です。</translation>
    </message>
    <message>
        <source>breaker</source>
        <translation>ブレーカー</translation>
    </message>
    <message>
        <source>How many of the latest outcomes each client&apos;s circuit breaker judges. With 0 there is no breaker.</source>
        <translation>各クライアントのサーキットブレーカーが判定に使う直近の結果の数です。0 ならブレーカーはありません。</translation>
    </message>
    <message>
        <source>trips at</source>
        <translation>しきい値</translation>
    </message>
    <message>
        <source>The share of failures at which the breaker trips, as 0.5 or 50%.</source>
        <translation>ブレーカーが開く失敗の割合です。0.5 や 50% のように指定します。</translation>
    </message>
    <message>
        <source>open for</source>
        <translation>遮断時間</translation>
    </message>
    <message>
        <source>How long a tripped breaker refuses attempts before it lets one probe through.</source>
        <translation>開いたブレーカーが、プローブを 1 回通すまで試行を拒否する時間です。</translation>
    </message>
    <message>
        <source>min. calls</source>
        <translation>最小件数</translation>
    </message>
    <message>
        <source>The breaker can trip on this many outcomes, before its window is full.</source>
        <translation>ウィンドウが埋まる前でも、この数の結果があればブレーカーが開くことがあります。</translation>
    </message>
    <message>
        <source>period</source>
        <translation>集計期間</translation>
    </message>
    <message>
        <source>The breaker judges all outcomes of this long, once there are as many as its window.</source>
        <translation>ブレーカーはこの期間のすべての結果で判定します。ウィンドウと同じ数以上の結果が必要です。</translation>
    </message>
    <message>
        <source>Retry-After</source>
        <translation>Retry-After</translation>
    </message>
    <message>
        <source>Whether a server&apos;s Retry-After replaces the delay. It still uses up a retry.</source>
        <translation>サーバーの Retry-After が待ち時間を置き換えるかどうかです。その場合もリトライを 1 回使います。</translation>
    </message>
    <message>
        <source>up to</source>
        <translation>上限</translation>
    </message>
    <message>
        <source>The longest Retry-After that it obeys.</source>
        <translation>従う Retry-After の最大の長さです。</translation>
    </message>
    <message>
        <source>if longer</source>
        <translation>超えた場合</translation>
    </message>
    <message>
        <source>What it does when Retry-After is past that limit.</source>
        <translation>Retry-After がその上限を超えたときの動作です。</translation>
    </message>
    <message>
        <source>The dependency hangs</source>
        <translation>依存先が応答しない</translation>
    </message>
    <message>
        <source>Whether the chain view shows a dependency that hangs, in place of the last layer&apos;s attempt time.</source>
        <translation>チェーンのビューで、最後の層の試行時間の代わりに、応答しない依存先を表示するかどうか。</translation>
    </message>
    <message>
        <source>Calls: %1</source>
        <translation>呼び出し %1 回</translation>
    </message>
    <message>
        <source>Calls: %1, of which %2 after their caller has left</source>
        <translation>呼び出し %1 回（うち %2 回は呼び出し元が去った後）</translation>
    </message>
    <message>
        <source>%1. It never gives up.</source>
        <translation>%1。打ち切られることはありません。</translation>
    </message>
    <message>
        <source>%1. It gives up after %2.</source>
        <translation>%1。%2 後に打ち切ります。</translation>
    </message>
    <message>
        <source>If the dependency</source>
        <translation>依存先が</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>層</translation>
    </message>
    <message>
        <source>If the dependency %1</source>
        <translation>依存先が%1場合</translation>
    </message>
    <message>
        <source>%1 Fix: %2.</source>
        <translation>%1 修正: %2。</translation>
    </message>
    <message>
        <source>What does not fit</source>
        <translation>かみ合わない点</translation>
    </message>
    <message>
        <source>Layer, outermost first</source>
        <translation>層（外側から）</translation>
    </message>
    <message>
        <source>Each calls the one below it. Drag a row to move it.</source>
        <translation>各層はその下の層を呼び出します。行をドラッグすると移動できます。</translation>
    </message>
    <message>
        <source>Alone, gives up after</source>
        <translation>単独での打ち切りまで</translation>
    </message>
    <message>
        <source>“%1” does not run inside “%2”. Keep only the retriers that are nested.</source>
        <translation>「%1」は「%2」の内側では実行されません。入れ子になっているリトライだけを残してください。</translation>
    </message>
    <message>
        <source>An attempt of %1 is a whole run of its branches. Only a chain counts a retrier in them, and their other states take no time.</source>
        <translation>%1 の 1 回の試行は、そのブランチ全体の実行です。中のリトライはチェーンでのみ数え、ほかのステートは時間がかからないものとします。</translation>
    </message>
    <message>
        <source>The Retry of %1 can run this state again with all its retries, which only a chain of both counts.</source>
        <translation>%1 の Retry は、このステートをすべてのリトライごと再実行することがあります。これは両方をチェーンにした場合にのみ数えます。</translation>
    </message>
    <message>
        <source>It counts attempts and waits, but it is not clear what fails.</source>
        <translation>試行回数を数えて待機していますが、何が失敗するのかがわかりません。</translation>
    </message>
    <message>
        <source>◂ timed out · ▨ caller has left</source>
        <translation>◂ タイムアウト · ▨ 呼び出し元が去った後</translation>
    </message>
    <message>
        <source>How many clients fail at once. Simulations and the contention view take several counts, as in 10,50,100. In a storm, how many share the requests; 10 unless told.</source>
        <translation>同時に失敗するクライアントの数です。シミュレーションと競合ビューでは 10,50,100 のように複数指定できます。ストームではリクエストを分け合うクライアントの数で、既定は 10 です。</translation>
    </message>
    <message>
        <source>How long the server is down. In a storm, how long the incident lasts; 10 s unless told.</source>
        <translation>サーバーが停止している時間です。ストームではインシデントの長さで、既定は 10 秒です。</translation>
    </message>
    <message>
        <source>Also finds the highest rate of requests from which it still recovers.</source>
        <translation>回復できる最大のリクエストレートも求めます。</translation>
    </message>
    <message>
        <source>Simulate steady traffic through an incident: does the server recover?</source>
        <translation>定常トラフィックの下でインシデントを再現し、サーバーが回復するかを調べます。</translation>
    </message>
    <message>
        <source>Three retries against none, after a stall of 10 s:</source>
        <translation>10 秒の停滞の後で、リトライ 3 回とリトライなしを比べます:</translation>
    </message>
    <message>
        <source>The highest rate from which two layers still recover:</source>
        <translation>2 つの層が回復できる最大のレート:</translation>
    </message>
    <message>
        <source>%1 has no effect, because what it belongs to is off or of another kind. See --budget, --breaker-window and --obeys-retry-after.</source>
        <translation>%1 は、属する機能がオフか別の種類のため効果がありません。--budget、--breaker-window、--obeys-retry-after を確認してください。</translation>
    </message>
    <message>
        <source>The run cannot end: at %1 a client retries with zero delay against a server that is down or full, and passes the limit of %2 retries. Set a delay or a retry limit.</source>
        <translation>実行が終わりません。%1 の時点で、停止中か満杯のサーバーにクライアントが待ち時間 0 でリトライし、上限の %2 リトライを超えます。待ち時間かリトライ回数を設定してください。</translation>
    </message>
    <message>
        <source>The budgets and breakers of %1 clients would pass the limit of %2 MB. Use fewer clients or a smaller breaker window.</source>
        <translation>クライアント %1 台のバジェットとブレーカーが上限の %2 MB を超えます。クライアントを減らすか、ブレーカーのウィンドウを小さくしてください。</translation>
    </message>
    <message>
        <source>A chain has from 1 to the limit of %1 layers.</source>
        <translation>チェーンの層は 1 から上限の %1 までです。</translation>
    </message>
    <message>
        <source>%1 runs of this storm would pass the limit of %2 calls in all. Use fewer runs, a lower rate, a shorter duration or fewer retries.</source>
        <translation>このストームを %1 回実行すると、呼び出しの合計が上限の %2 回を超えます。実行回数、レート、継続時間、またはリトライ回数を減らしてください。</translation>
    </message>
    <message>
        <source>This storm would pass the limit of %1 calls in one run. Use a lower rate, a shorter duration or fewer retries.</source>
        <translation>このストームは 1 回の実行での呼び出しの上限 %1 回を超えます。レート、継続時間、またはリトライ回数を減らしてください。</translation>
    </message>
    <message>
        <source>At %1 the queue passes the limit of %2 waiting calls. Limit the queue, or use a lower rate or a shorter duration.</source>
        <translation>%1の時点で、キューで待つ呼び出しが上限の %2 件を超えます。キューを制限するか、レートまたは継続時間を減らしてください。</translation>
    </message>
    <message>
        <source>At %1 the storm passes the limit of %2 requests under way. Limit the queue, or use a lower rate or fewer retries.</source>
        <translation>%1の時点で、処理中のリクエストが上限の %2 件を超えます。キューを制限するか、レートまたはリトライ回数を減らしてください。</translation>
    </message>
    <message>
        <source>“%1” is past the limit of 100,000 calls, so the breaker is left out.</source>
        <translation>「%1」は上限の 100,000 回を超えているため、ブレーカーは含めていません。</translation>
    </message>
    <message>
        <source>The aspect order can put the circuitbreaker of this name around the retry, where it judges whole runs. That is not modelled.</source>
        <translation>アスペクトの順序により、同名の circuitbreaker がリトライの外側で実行全体を判定することがあります。これはモデル化していません。</translation>
    </message>
    <message>
        <source>The circuitbreaker of this name is taken to guard the same call. Here one probe closes it and a refused attempt ends the request. Resilience4j sends several probes, and retries a refusal unless told to ignore it.</source>
        <translation>同名の circuitbreaker が同じ呼び出しを保護するものとして扱いました。ここでは 1 回のプローブで閉じ、拒否された試行でリクエストが終わります。Resilience4j は複数のプローブを送り、無視するよう指定しない限り拒否もリトライします。</translation>
    </message>
    <message>
        <source>The breaker&apos;s “%1” is not modelled.</source>
        <translation>ブレーカーの「%1」はモデル化していません。</translation>
    </message>
    <message>
        <source>The value of “%1” is not in this file, so the budget or breaker is left out.</source>
        <translation>「%1」の値がこのファイルにないため、バジェットまたはブレーカーは含めていません。</translation>
    </message>
    <message>
        <source>Its value is not in this file, so it is left at its default.</source>
        <translation>値がこのファイルにないため、既定値のままにしています。</translation>
    </message>
    <message>
        <source>Recovers</source>
        <translation>回復</translation>
    </message>
    <message>
        <source>%1 (no timeout)</source>
        <translation>%1（タイムアウトなし）</translation>
    </message>
    <message>
        <source>Amplification</source>
        <translation>増幅率</translation>
    </message>
    <message>
        <source>Recovers up to</source>
        <translation>回復できる上限</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>結果</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>値</translation>
    </message>
    <message>
        <source>%1× requests for %2</source>
        <translation>リクエスト %1 倍（%2）</translation>
    </message>
    <message>
        <source>Down for %1</source>
        <translation>停止（%1）</translation>
    </message>
    <message>
        <source>Stalled for %1</source>
        <translation>停滞（%1）</translation>
    </message>
    <message>
        <source>A server under %1 requests a second</source>
        <translation>毎秒 %1 リクエストを受けるサーバー</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>時間</translation>
    </message>
    <message>
        <source>Goodput: requests that succeed a second</source>
        <translation>グッドプット: 毎秒の成功リクエスト数</translation>
    </message>
    <message>
        <source>Storm</source>
        <translation>ストーム</translation>
    </message>
    <message>
        <source>Do retries keep the server down once the incident is over?</source>
        <translation>インシデントが終わった後も、リトライのせいでサーバーが止まったままになりますか？</translation>
    </message>
    <message>
        <source>Requests/s</source>
        <translation>リクエスト/秒</translation>
    </message>
    <message>
        <source>The new requests in each second of a storm.</source>
        <translation>ストームで毎秒新しく届くリクエストの数です。</translation>
    </message>
    <message>
        <source>How many clients share the requests of a storm. Each has its own budget and breaker.</source>
        <translation>ストームのリクエストを分け合うクライアントの数です。それぞれが自分のバジェットとブレーカーを持ちます。</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>継続時間</translation>
    </message>
    <message>
        <source>How long new requests keep coming.</source>
        <translation>新しいリクエストが届き続ける時間です。</translation>
    </message>
    <message>
        <source>Workers</source>
        <translation>ワーカー</translation>
    </message>
    <message>
        <source>How many calls the server works on at once.</source>
        <translation>サーバーが同時に処理する呼び出しの数です。</translation>
    </message>
    <message>
        <source>Service time</source>
        <translation>処理時間</translation>
    </message>
    <message>
        <source>How long a call holds its worker, on average.</source>
        <translation>1 回の呼び出しがワーカーを占有する平均時間です。</translation>
    </message>
    <message>
        <source>Service law</source>
        <translation>処理時間の分布</translation>
    </message>
    <message>
        <source>Whether service times vary, or are all the same.</source>
        <translation>処理時間がばらつくか、すべて同じかを選びます。</translation>
    </message>
    <message>
        <source>exponential</source>
        <translation>指数分布</translation>
    </message>
    <message>
        <source>fixed</source>
        <translation>一定</translation>
    </message>
    <message>
        <source>Queue</source>
        <translation>キュー</translation>
    </message>
    <message>
        <source>How many calls can wait for a worker. Any more are rejected.</source>
        <translation>ワーカーを待てる呼び出しの数です。それを超えると拒否されます。</translation>
    </message>
    <message>
        <source>Failing</source>
        <translation>失敗率</translation>
    </message>
    <message>
        <source>The share of served calls that fail, incident or not.</source>
        <translation>インシデントの有無にかかわらず、処理された呼び出しのうち失敗する割合です。</translation>
    </message>
    <message>
        <source>The wait that the server asks for when it rejects a call.</source>
        <translation>サーバーが呼び出しを拒否するときに求める待ち時間です。</translation>
    </message>
    <message>
        <source>Incident</source>
        <translation>インシデント</translation>
    </message>
    <message>
        <source>A server that is down rejects new calls, one that stalls pauses its work, and a spike multiplies the requests.</source>
        <translation>停止したサーバーは新しい呼び出しを拒否し、停滞したサーバーは処理を中断します。急増ではリクエストが何倍にも増えます。</translation>
    </message>
    <message>
        <source>down</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>stall</source>
        <translation>停滞</translation>
    </message>
    <message>
        <source>spike</source>
        <translation>急増</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>開始</translation>
    </message>
    <message>
        <source>When the incident begins.</source>
        <translation>インシデントが始まる時刻です。</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>長さ</translation>
    </message>
    <message>
        <source>How long the incident of a storm lasts.</source>
        <translation>ストームのインシデントが続く時間です。</translation>
    </message>
    <message>
        <source>Spike factor</source>
        <translation>急増の倍率</translation>
    </message>
    <message>
        <source>What a spike multiplies the requests by.</source>
        <translation>急増でリクエストが何倍になるかです。</translation>
    </message>
    <message>
        <source>As one chain</source>
        <translation>1 つのチェーンとして</translation>
    </message>
    <message>
        <source>Takes the policies as layers, outermost first, and not side by side.</source>
        <translation>ポリシーを並べて比べるのではなく、外側から順に重ねた層として扱います。</translation>
    </message>
    <message>
        <source>How many simulations to average: 100 unless told, 20 for a storm, and fewer where they are big.</source>
        <translation>平均をとるシミュレーションの回数です。既定は 100 回、ストームでは 20 回で、規模が大きいと少なくなります。</translation>
    </message>
    <message>
        <source>failed, the budget refuses a retry</source>
        <translation>失敗、バジェットがリトライを拒否</translation>
    </message>
    <message>
        <source>failed, the breaker is open</source>
        <translation>失敗、ブレーカーが開いている</translation>
    </message>
    <message>
        <source>With no timeout, callers wait however long the queue takes, and a late reply counts as a success. If your callers do leave, set a timeout: that is what starts most storms.</source>
        <translation>タイムアウトがないため、呼び出し元はキューがどれだけ長くても待ち、遅い応答も成功と数えます。実際には待つのをやめるのであれば、タイムアウトを設定してください。多くのストームはそこから始まります。</translation>
    </message>
    <message>
        <source>In a storm the server decides how long a call takes and whether it succeeds, so the attempt time and the chance of success have no effect.</source>
        <translation>ストームでは呼び出しの所要時間と成否をサーバーが決めるため、試行時間と成功率は結果に影響しません。</translation>
    </message>
    <message>
        <source>%1 requests a second are too many for a capacity of %2, even with no incident and no retries.</source>
        <translation>毎秒 %1 リクエストは、インシデントやリトライがなくても処理能力 %2 には多すぎます。</translation>
    </message>
    <message>
        <source>The incident ends at %1, too late for a duration of %2 to show a recovery.</source>
        <translation>インシデントが終わるのは %1の時点で、継続時間 %2では回復を確認できません。</translation>
    </message>
    <message>
        <source>not within this run</source>
        <translation>この実行では回復せず</translation>
    </message>
    <message>
        <source>at once</source>
        <translation>すぐに</translation>
    </message>
    <message>
        <source>after %1</source>
        <translation>%1後</translation>
    </message>
    <message>
        <source>in %1 of runs, %2</source>
        <translation>実行の %1 で、%2</translation>
    </message>
    <message>
        <source>any rate tried</source>
        <translation>試したすべてのレート</translation>
    </message>
    <message>
        <source>no rate tried</source>
        <translation>試したレートでは回復せず</translation>
    </message>
    <message>
        <source>%1 requests/s</source>
        <translation>%1 リクエスト/秒</translation>
    </message>
    <message>
        <source>Budget and breaker: %1</source>
        <translation>バジェットとブレーカー: %1</translation>
    </message>
    <message>
        <source>%1, then the budget refuses</source>
        <translation>%1（その後はバジェットが拒否）</translation>
    </message>
    <message>
        <source>%1, then the breaker opens</source>
        <translation>%1（その後ブレーカーが開く）</translation>
    </message>
    <message>
        <source>The retry budget refuses retry %1, even to a lone request that finds it full.</source>
        <translation>満杯から始めた単独のリクエストでも、リトライバジェットがリトライ %1 を拒否します。</translation>
    </message>
    <message>
        <source>A lone request&apos;s own failures open the circuit breaker, which refuses retry %1.</source>
        <translation>単独のリクエスト自身の失敗でサーキットブレーカーが開き、リトライ %1 を拒否します。</translation>
    </message>
    <message>
        <source>The retry budget can refuse retry %1, even to a lone request that finds it full.</source>
        <translation>満杯から始めた単独のリクエストでも、リトライバジェットがリトライ %1 を拒否することがあります。</translation>
    </message>
    <message>
        <source>A lone request&apos;s own failures can open the circuit breaker, which then refuses retry %1.</source>
        <translation>単独のリクエスト自身の失敗でサーキットブレーカーが開き、リトライ %1 を拒否することがあります。</translation>
    </message>
    <message>
        <source>The jitter decides where a run stops. These numbers stop every run there, as happens with middling delays.</source>
        <translation>どこで止まるかはジッターで決まります。この数値では、中程度の待ち時間の場合と同じく、すべての実行がそこで止まるものとしています。</translation>
    </message>
    <message>
        <source>That depends on the jitter and does not happen with middling delays, so these numbers leave it out.</source>
        <translation>これはジッター次第で、中程度の待ち時間では起きないため、この数値には含めていません。</translation>
    </message>
    <message>
        <source>More</source>
        <translation>詳細</translation>
    </message>
    <message>
        <source>tokens a second</source>
        <translation>毎秒のトークン数</translation>
    </message>
    <message>
        <source>calls that it needs in the period</source>
        <translation>期間内に必要な呼び出し数</translation>
    </message>
    <message>
        <source>latest calls that it judges; 0 for none</source>
        <translation>判定に使う直近の呼び出し数（0 でなし）</translation>
    </message>
    <message>
        <source>Budget and breaker</source>
        <translation>バジェットとブレーカー</translation>
    </message>
    <message>
        <source>There is nothing to check. Give a goal: --outlast, --within, --max-wait or --max-calls.</source>
        <translation>確認するものがありません。目標を指定してください: --outlast、--within、--max-wait、--max-calls。</translation>
    </message>
    <message>
        <source>Also fails on any warning.</source>
        <translation>警告がある場合も失敗にします。</translation>
    </message>
    <message>
        <source>Hold policies to their goals, and exit with 3 if one is missed.</source>
        <translation>ポリシーが目標を満たすか確認し、満たさなければ 3 で終了します。</translation>
    </message>
    <message>
        <source>Does it outlast a day, with no wait longer than a week?</source>
        <translation>1 日の障害を乗り切り、待ち時間は 1 週間以内か:</translation>
    </message>
    <message>
        <source>Write the scorecard, charts and tables as one HTML file.</source>
        <translation>スコアカード、グラフ、表を 1 つの HTML ファイルに書き出します。</translation>
    </message>
    <message>
        <source>Two policies against a day&apos;s outage:</source>
        <translation>1 日の障害に対する 2 つのポリシー:</translation>
    </message>
    <message>
        <source>Print that shell&apos;s completion script.</source>
        <translation>そのシェルの補完スクリプトを出力します。</translation>
    </message>
    <message>
        <source>Standard input</source>
        <translation>標準入力</translation>
    </message>
    <message>
        <source>Results go to standard output, warnings and errors to standard error. The exit status is 0 on success, 2 for bad usage or input, 3 for a failed check, and 1 for any other failure.</source>
        <translation>結果は標準出力に、警告とエラーは標準エラー出力に出ます。終了ステータスは、成功が 0、使い方や入力の誤りが 2、check の不合格が 3、その他の失敗が 1 です。</translation>
    </message>
    <message>
        <source>Its source, %1, cannot be read. %2</source>
        <translation>ソースの %1 を読み取れません。%2</translation>
    </message>
    <message>
        <source>%1 no longer has a retry policy at “%2”.</source>
        <translation>%1 の「%2」には、もうリトライポリシーがありません。</translation>
    </message>
    <message>
        <source>Read from %1.</source>
        <translation>読み込み元: %1</translation>
    </message>
    <message>
        <source>The table has the first %1 of %2 retries, and the last.</source>
        <translation>この表には、リトライ %2 回のうち最初の %1 回と最後の 1 回を載せています。</translation>
    </message>
    <message>
        <source>Retry policies</source>
        <translation>リトライポリシー</translation>
    </message>
    <message>
        <source>Goals</source>
        <translation>目標</translation>
    </message>
    <message>
        <source>To make this report again</source>
        <translation>このレポートを再作成するには</translation>
    </message>
    <message>
        <source>%1: cannot be judged. %2</source>
        <translation>%1: 判定できません。%2</translation>
    </message>
    <message>
        <source>%1 of runs</source>
        <translation>実行の %1</translation>
    </message>
    <message>
        <source>%1: met (%2).</source>
        <translation>%1: 達成（%2）。</translation>
    </message>
    <message>
        <source>%1: missed (%2).</source>
        <translation>%1: 未達（%2）。</translation>
    </message>
    <message>
        <source>Passed.</source>
        <translation>合格です。</translation>
    </message>
    <message>
        <source>Failed: %1.</source>
        <translation>不合格: %1 件。</translation>
    </message>
    <message>
        <source>en</source>
        <comment>the code of this language</comment>
        <translation>ja</translation>
    </message>
    <message>
        <source>The name of a report&apos;s file must end in .html, and “%1” does not.</source>
        <translation>レポートのファイル名は .html で終わる必要がありますが、「%1」はそうなっていません。</translation>
    </message>
    <message>
        <source>Export Report</source>
        <translation>レポートを書き出す</translation>
    </message>
    <message>
        <source>Web page (*.html)</source>
        <translation>Web ページ (*.html)</translation>
    </message>
    <message>
        <source>Export Re&amp;port…</source>
        <translation>レポートを書き出す(&amp;P)…</translation>
    </message>
    <message>
        <source>%1 has changed.</source>
        <translation>%1 が変更されました。</translation>
    </message>
    <message>
        <source>Take the file&apos;s settings</source>
        <translation>ファイルの設定を取り込む</translation>
    </message>
    <message>
        <source>The same call is made beside the loop with other arguments, and may be an attempt too.</source>
        <translation>ループの前後に引数だけが異なる同じ呼び出しがあり、それも試行の可能性があります。</translation>
    </message>
    <message>
        <source>It retries through “%1”, which is not in this file and has no preset.</source>
        <translation>「%1」を通じてリトライしていますが、このファイルにはなく、プリセットもありません。</translation>
    </message>
    <message>
        <source>code takes one policy, not %1.</source>
        <translation>code に指定できるポリシーは 1 つです（%1 個が指定されました）。</translation>
    </message>
    <message>
        <source>The language to write: %1.</source>
        <translation>出力する言語: %1。</translation>
    </message>
    <message>
        <source>Writes a whole file that needs no library.</source>
        <translation>ライブラリを必要としない、完結したファイルを出力します。</translation>
    </message>
    <message>
        <source>Print the policy as code.</source>
        <translation>ポリシーをコードとして出力します。</translation>
    </message>
    <message>
        <source>Full jitter as a Go file:</source>
        <translation>フルジッターを Go のファイルとして出力:</translation>
    </message>
    <message>
        <source>The formula is too long to write as code.</source>
        <translation>式が長すぎるため、コードとして書き出せません。</translation>
    </message>
    <message>
        <source>The formula gives no delay at retry %1.</source>
        <translation>リトライ %1 回目で、式から待機時間が得られません。</translation>
    </message>
    <message>
        <source>Code would overflow, or round differently, at retry %1.</source>
        <translation>コードにすると、リトライ %1 回目でオーバーフローするか、丸めの結果が変わります。</translation>
    </message>
    <message>
        <source>a retry budget</source>
        <translation>リトライバジェット</translation>
    </message>
    <message>
        <source>a circuit breaker</source>
        <translation>サーキットブレーカー</translation>
    </message>
    <message>
        <source>obeying Retry-After</source>
        <translation>Retry-After に従う動作</translation>
    </message>
    <message>
        <source>a timeout</source>
        <translation>タイムアウト</translation>
    </message>
    <message>
        <source>a deadline that cuts an attempt short</source>
        <translation>試行を途中で打ち切る期限</translation>
    </message>
    <message>
        <source>A plain %1 file cannot express this: %2. Turn that off to get the rest.</source>
        <translation>ライブラリを使わない %1 のファイルでは、次のものを表現できません: %2。これをオフにすると、残りを書き出せます。</translation>
    </message>
    <message>
        <source>%1 cannot be written as code.</source>
        <translation>%1 はコードとして書き出せません。</translation>
    </message>
    <message>
        <source>A timer in %1 cannot wait %2. Keep delays and limits below %3.</source>
        <translation>%1 のタイマーは %2 も待機できません。待機時間と制限時間は %3 未満にしてください。</translation>
    </message>
    <message>
        <source>A list whose items vary cannot be written as code.</source>
        <translation>項目が変化するリストは、コードとして書き出せません。</translation>
    </message>
    <message>
        <source>Copy &amp;as Code</source>
        <translation>コードとしてコピー(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Without a Library</source>
        <translation>ライブラリなし(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Settings Only</source>
        <translation>設定のみ(&amp;S)</translation>
    </message>
    <message>
        <source>Copied “%1” as %2 code.</source>
        <translation>「%1」を %2 のコードとしてコピーしました。</translation>
    </message>
    <message>
        <source>It retries differently for different failures. This is the policy of those that wait in line %1.</source>
        <translation>失敗の種類によってリトライの仕方が異なります。これは %1 行目で待機する失敗のポリシーです。</translation>
    </message>
    <message>
        <source>A particular kind of failure has a limit of its own. The others have none.</source>
        <translation>特定の種類の失敗にだけ回数の上限があります。それ以外の失敗に上限はありません。</translation>
    </message>
    <message>
        <source>Its attempts have a timeout whose length is not clear from this file.</source>
        <translation>試行にはタイムアウトがありますが、その長さはこのファイルからは分かりません。</translation>
    </message>
    <message>
        <source>The delay before retry n, in seconds. %1 lists the names.</source>
        <translation>n 回目のリトライ前の待ち時間（秒）。%1 で名前を一覧します。</translation>
    </message>
    <message>
        <source>1 attempt; gives up after %1</source>
        <translation>試行 1 回、%1 後に打ち切り</translation>
    </message>
    <message>
        <source>Only some failures wait like this. The others are retried at once.</source>
        <translation>このように待機するのは一部の失敗だけです。それ以外の失敗はすぐにリトライされます。</translation>
    </message>
    <message>
        <source>The delays stop growing at %1 = %2. Raise that, or allow more retries.</source>
        <translation>待ち時間は %1 = %2 で頭打ちになります。この値を上げるか、リトライ回数を増やしてください。</translation>
    </message>
    <message>
        <source>The formula caps the delays at %1.</source>
        <translation>式によって待ち時間の上限が %1 になっています。</translation>
    </message>
    <message>
        <source>The file is longer than the limit of 1,000,000 lines.</source>
        <translation>ファイルが上限の 1,000,000 行を超えています。</translation>
    </message>
    <message>
        <source>Line %1 is past the limit of 100,000 documents.</source>
        <translation>%1 行目でドキュメント数の上限 100,000 を超えています。</translation>
    </message>
    <message>
        <source>Line %1 has an alias for an anchor that is not defined.</source>
        <translation>%1 行目に、定義されていないアンカーへのエイリアスがあります。</translation>
    </message>
    <message>
        <source>The code is past the limit of 3 million parsing steps, which is a few MB of ordinary code. Split the file.</source>
        <translation>コードが構文解析の上限（300 万ステップ。通常のコードで数 MB）を超えています。ファイルを分割してください。</translation>
    </message>
    <message>
        <source>unknown: the run is too short</source>
        <translation>不明（実行時間が短すぎます）</translation>
    </message>
    <message>
        <source>%1 (attempts: %2)</source>
        <translation>%1（試行 %2 回）</translation>
    </message>
    <message>
        <source>No call of %1 gives this policy.</source>
        <translation>%1 の呼び出しではこのポリシーを表せません。</translation>
    </message>
    <message>
        <source>%1 (which the settings above do not give)</source>
        <translation>%1（上の設定ではこの値になりません）</translation>
    </message>
    <message>
        <source>Calls keep failing after the incident.</source>
        <translation>障害が終わった後も呼び出しが失敗し続けています。</translation>
    </message>
    <message>
        <source>The queue outgrows the timeout of %1, so the server works for nobody.</source>
        <translation>キューの待ち時間がタイムアウトの %1 を超えるため、サーバーは誰も待っていない処理を続けます。</translation>
    </message>
    <message>
        <source>Try a longer timeout, a shorter queue, a retry budget or a breaker.</source>
        <translation>タイムアウトの延長、キューの短縮、リトライバジェット、ブレーカーを試してください。</translation>
    </message>
    <message>
        <source>Try fewer retries, longer delays, a retry budget or a breaker.</source>
        <translation>リトライ回数の削減、待ち時間の延長、リトライバジェット、ブレーカーを試してください。</translation>
    </message>
    <message>
        <source>Add a retry budget</source>
        <translation>リトライバジェットを追加</translation>
    </message>
    <message>
        <source>A check holds a file&apos;s policy to its goals. Scan or open your code, select a policy from it, and set a goal.</source>
        <translation>チェックは、ファイル内のポリシーが目標を満たすかを確かめます。コードをスキャンするか開き、そのポリシーを選んで目標を設定してください。</translation>
    </message>
    <message>
        <source>Copied. Commit %1, and run the command in its folder.</source>
        <translation>コピーしました。%1 をコミットし、そのフォルダーでコマンドを実行してください。</translation>
    </message>
    <message>
        <source>Save and Copy a Check for C&amp;I</source>
        <translation>保存して CI 用チェックをコピー(&amp;I)</translation>
    </message>
    <message>
        <source>This timeout may bound its attempts. It is not in the policy.</source>
        <translation>このタイムアウトが各試行を制限している可能性があります。ポリシーには含まれていません。</translation>
    </message>
    <message>
        <source>It decorates a generator, whose failures come after the call has returned.</source>
        <translation>ジェネレーターを修飾しています。その失敗は呼び出しが戻った後に起こります。</translation>
    </message>
    <message>
        <source>By default, “%1” is not retried once it has been sent.</source>
        <translation>既定では、送信済みの「%1」はリトライされません。</translation>
    </message>
    <message>
        <source>Only some failures count towards this limit.</source>
        <translation>この上限に数えられるのは一部の失敗だけです。</translation>
    </message>
    <message>
        <source>It measures how long an attempt lasts. This is the policy for one that fails at once.</source>
        <translation>試行にかかった時間を測っています。これは即座に失敗する場合のポリシーです。</translation>
    </message>
    <message>
        <source>It waits and speaks of retrying, but what it runs again is not understood.</source>
        <translation>待機があり、リトライにも言及していますが、何を再実行するのかを読み取れません。</translation>
    </message>
    <message>
        <source>min and max</source>
        <translation>最小と最大</translation>
    </message>
    <message>
        <source>A full queue takes %1, but callers leave after %2, so the server works for nobody while new calls keep it full.</source>
        <translation>満杯のキューの処理には %1 かかりますが、呼び出し元は %2 で諦めます。サーバーは誰も待っていない処理を続け、新しい呼び出しがキューを満杯に保ちます。</translation>
    </message>
    <message>
        <source>formula</source>
        <translation>式</translation>
    </message>
    <message>
        <source>To match this policy, change its source: %1.</source>
        <translation>このポリシーに合わせるには、ソースを次のように変更してください: %1。</translation>
    </message>
    <message>
        <source>for a lone request with a full budget</source>
        <translation>バジェットが満杯の単独リクエストの場合</translation>
    </message>
    <message>
        <source>Set the timeout to %1</source>
        <translation>タイムアウトを %1 にする</translation>
    </message>
    <message>
        <source>Goals are for a lone request. Under traffic a budget ends retries sooner.</source>
        <translation>目標は単独のリクエストに対するものです。トラフィックがあると、バジェットによりリトライは早く終わります。</translation>
    </message>
    <message>
        <source>This is the wait after “%1”. An exception is retried without it.</source>
        <translation>これは「%1」の後の待機です。例外の場合は、この待機なしでリトライされます。</translation>
    </message>
    <message>
        <source>%1 See lines %2.</source>
        <translation>%1 該当行: %2。</translation>
    </message>
    <message>
        <source>It retries only when told to slow down (HTTP 429). An outage ends it at once.</source>
        <translation>速度制限（HTTP 429）の場合だけリトライします。障害時はすぐに終了します。</translation>
    </message>
    <message>
        <source>This is the timing only. Keep your own conditions and callbacks.</source>
        <translation>これはタイミングだけです。独自の条件とコールバックは残してください。</translation>
    </message>
    <message>
        <source>Copied the timing only. Keep your own conditions and callbacks.</source>
        <translation>タイミングだけをコピーしました。独自の条件とコールバックは残してください。</translation>
    </message>
    <message>
        <source>This rate limiter may make a short wait longer.</source>
        <translation>このレート制限により、短い待機が長くなることがあります。</translation>
    </message>
    <message>
        <source>“%1” ends all these retries together, and this file does not give it one length.</source>
        <translation>「%1」はこれらのリトライ全体を打ち切りますが、その長さはこのファイルからは一つに定まりません。</translation>
    </message>
    <message>
        <source>It never applies, because the handler in line %1 takes every failure first.</source>
        <translation>%1 行目のハンドラーがすべての失敗を先に受け取るため、これは適用されません。</translation>
    </message>
    <message>
        <source>“%1” catches every failure here and does not raise it again, so an outage is not retried.</source>
        <translation>「%1」はここですべての失敗を捕捉し、再送出しないため、障害時にはリトライされません。</translation>
    </message>
    <message>
        <source>%1: missed. %2</source>
        <translation>%1: 未達。%2</translation>
    </message>
    <message>
        <source>its first attempt</source>
        <translation>最初の試行</translation>
    </message>
    <message>
        <source>The attempt itself waits here. That is not in the policy.</source>
        <translation>試行自体がここで待機します。この時間はポリシーに含まれていません。</translation>
    </message>
    <message>
        <source>Lists the policies with the most attempts, or that give up last, first.</source>
        <translation>試行回数が多い順、または諦めるのが遅い順にポリシーを並べます。</translation>
    </message>
    <message>
        <source>What retries most, first:</source>
        <translation>リトライの多い順に:</translation>
    </message>
    <message>
        <source>The job&apos;s timeout can end these retries sooner.</source>
        <translation>ジョブのタイムアウトにより、これらのリトライは早く終わることがあります。</translation>
    </message>
    <message>
        <source>Every policy in a saved workspace, a source file, a config file or a folder, or with PATH:LINE the one there. “-” reads standard input.</source>
        <translation>保存したワークスペース、ソースファイル、設定ファイル、フォルダーにあるすべてのポリシー。PATH:LINE ならその行のポリシー。「-」は標準入力を読みます。</translation>
    </message>
    <message>
        <source>Succeed in the end</source>
        <translation>最終的な成功率</translation>
    </message>
    <message>
        <source>Mean wait in the queue</source>
        <translation>キューでの平均待ち時間</translation>
    </message>
    <message>
        <source>The share that succeeds includes requests that get through only after the traffic has stopped.</source>
        <translation>成功率には、トラフィックが止まった後でようやく成功したリクエストも含まれます。</translation>
    </message>
    <message>
        <source>There is no retry policy at this line.</source>
        <translation>この行にリトライポリシーはありません。</translation>
    </message>
    <message>
        <source>%1 or %2</source>
        <translation>%1 または %2</translation>
    </message>
    <message>
        <source>Its attempts share one time limit, which its waits do not heed. No attempt after that limit can succeed.</source>
        <translation>すべての試行が 1 つの制限時間を共有しますが、待機はその制限に従いません。制限を過ぎた後の試行は成功しません。</translation>
    </message>
    <message>
        <source>%1 pins several versions of %2, which wait differently: %3.</source>
        <translation>%1 には待ち方の異なる %2 のバージョンが複数固定されています: %3。</translation>
    </message>
    <message>
        <source>%1 pins %2, whose retries are not modelled.</source>
        <translation>%1 で固定されている %2 のリトライはモデル化されていません。</translation>
    </message>
    <message>
        <source>These are the retries of %1, which %2 pins.</source>
        <translation>%2 で固定されている %1 のリトライです。</translation>
    </message>
    <message>
        <source>%1 sets “%2” for the whole project.</source>
        <translation>%1 がプロジェクト全体の「%2」を設定しています。</translation>
    </message>
    <message>
        <source>After this failure the job schedules itself again, which is not in the policy.</source>
        <translation>この失敗の後はジョブが自分自身を再登録しますが、ポリシーには含まれていません。</translation>
    </message>
    <message>
        <source>“%1” is given another value here, which is not in the policy.</source>
        <translation>ここで「%1」に別の値が設定されますが、ポリシーには反映されていません。</translation>
    </message>
    <message>
        <source>This time limit can end its attempts sooner. It is not in the policy.</source>
        <translation>この時間制限で試行が早く終わることがありますが、ポリシーには含まれていません。</translation>
    </message>
    <message>
        <source>“%1” can change these retries, and is not in the policy.</source>
        <translation>「%1」でこのリトライが変わることがありますが、ポリシーには含まれていません。</translation>
    </message>
    <message>
        <source>The job answers this error with “:ok”, so it is not retried.</source>
        <translation>ジョブはこのエラーに「:ok」を返すため、リトライされません。</translation>
    </message>
    <message>
        <source>Only a failure that is wrapped in “%1” is retried, and this file wraps none.</source>
        <translation>リトライされるのは「%1」で包んだ失敗だけですが、このファイルではどの失敗も包んでいません。</translation>
    </message>
    <message>
        <source>This call is not awaited, so its failure passes the handler and an outage is not retried.</source>
        <translation>この呼び出しは await されていないため、失敗はハンドラーを素通りし、障害時にリトライされません。</translation>
    </message>
    <message>
        <source>The formula is not the preset&apos;s, so this does not change it.</source>
        <translation>式がプリセットのものではないため、この設定では変わりません。</translation>
    </message>
    <message>
        <source>A part of it was read in %1.</source>
        <translation>一部は %1 から読み取りました。</translation>
    </message>
    <message>
        <source>The job answers any exception with “:%1”, so that is not retried.</source>
        <translation>ジョブはどの例外にも「:%1」を返すため、リトライされません。</translation>
    </message>
    <message>
        <source>For a place&apos;s delays and warnings in full: %1</source>
        <translation>各箇所の待ち時間と警告の詳細: %1</translation>
    </message>
    <message>
        <source>What it leaves out comes from its client, which is not set up in this file. The library&apos;s defaults are used.</source>
        <translation>省略した設定はクライアントから引き継ぎますが、そのクライアントはこのファイルにありません。ライブラリの既定値を使います。</translation>
    </message>
    <message>
        <source>It retries through “%1”, whose policy for this call is not clear from %2.</source>
        <translation>「%1」を通じてリトライしますが、この呼び出しのポリシーは %2 からは分かりません。</translation>
    </message>
    <message>
        <source>The delays stop growing at %1 = %2. Raise that.</source>
        <translation>待ち時間は %1 = %2 で頭打ちになります。これを引き上げてください。</translation>
    </message>
    <message>
        <source>The goal would take %1 attempts, but the library&apos;s other settings decide how many it makes. Solve for one of them.</source>
        <translation>目標には %1 回の試行が必要ですが、試行回数はライブラリの他の設定で決まります。そのいずれかについて解いてください。</translation>
    </message>
    <message>
        <source>The calls do not end within the limit of %1 for each request. Allow fewer retries, or set a shorter deadline or a budget.</source>
        <translation>呼び出しが 1 リクエストあたりの上限 %1 回以内に終わりません。リトライ回数を減らすか、より短い期限またはバジェットを設定してください。</translation>
    </message>
    <message>
        <source>It needs: %1.</source>
        <translation>必要な値: %1。</translation>
    </message>
    <message>
        <source>It retries without waiting, as often as attempts fit into the deadline of %1. Set an attempt time to count them.</source>
        <translation>待たずにリトライするため、期限 %1 に収まる限り試行を繰り返します。回数を数えるには試行時間を指定してください。</translation>
    </message>
</context>
</TS>
