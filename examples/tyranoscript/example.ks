; Kasane's example. Start it from first.ks with:
; Kasane のサンプルです。first.ks に次の 2 行を書くと始まります。
;   [plugin name="kasane"]
;   [jump storage="../others/plugin/kasane/example/example.ks"]

[eval exp="tf.here = 'others/plugin/kasane/example'"]
[eval exp="sf.kasane_example_loaded = false"]
[position layer="message0" left="40" top="560" width="1200" height="130" visible="true"]
[layopt layer="message0" visible="true"]

; Two characters. The first line loads the idle, and the second uses it by name.
; 2 人を出します。1 行目で読み込んだ待機モーションを、2 行目は名前で使います。
[kasane_show name="aoi" folder="&tf.here" storage="mannequin.vrm" idle="idle.vrma" x="-0.6" heading="15"]
[kasane_show name="ren" folder="&tf.here" storage="mannequin.vrm" idle="idle" x="0.6" heading="-15"]
Two characters idle. / 2 人が待機しています。[p]

; A mask keeps the wave to the upper body, so the legs go on with the idle.
; マスクで上半身だけに再生します。脚は待機モーションのままです。
[kasane_motion name="aoi" folder="&tf.here" storage="wave.vrma" list="spine" fadein="300"]
[kasane_camera name="aoi,ren" shot="waist"]
Aoi waves over her idle. / 待機しながら手を振ります。[p]

[autosave]
[jump target="*loaded" cond="sf.kasane_example_loaded"]
The game is saved. / セーブしました。[p]

; The scenario goes on while they bow, and jumps when the bow ends.
; お辞儀の間もシナリオは進み、終わると *bowed に飛びます。
[kasane_event name="aoi" event="0"]
[kasane_camera]
[kasane_motion name="aoi,ren" folder="&tf.here" storage="bow.vrma" loop="1" fadein="300" target="*bowed"]
They bow… / お辞儀をします…
[s]

*bowed
[cm]
[kasane_hide name="ren"]
The bow has ended, and Ren has left. / お辞儀が終わり、1 人が退場しました。[p]
[eval exp="sf.kasane_example_loaded = true"]
[autoload]

*loaded
[cm]
Loaded: Ren is back, and Aoi is still waving. / ロードしました。セーブした時の 2 人に戻ります。
[s]
