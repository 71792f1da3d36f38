PRAGMA application_id = 1297301843;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE marks (
            code TEXT, player TEXT, x INTEGER, y INTEGER, mark TEXT NOT NULL,
            PRIMARY KEY (code, player, x, y)) WITHOUT ROWID;
INSERT INTO "marks" VALUES('F9ESZ4','ada',1,0,'flag');
CREATE TABLE moves (
            code TEXT, clock REAL, number INTEGER, move TEXT NOT NULL,
            PRIMARY KEY (code, number)) WITHOUT ROWID;
INSERT INTO "moves" VALUES('F9ESZ4',5.0,1,'{"player":"ada","seconds":2.0,"cells":[[2,2]]}');
INSERT INTO "moves" VALUES('RG32XW',5.0,1,'{"player":"ada","seconds":0.0,"cells":[[0,0]]}');
CREATE TABLE records (
            code TEXT, race INTEGER, ended REAL NOT NULL, record TEXT NOT NULL,
            UNIQUE (code, race));
INSERT INTO "records" VALUES('F9ESZ4',1,1.79816760050494647022e+09,'{"format":1,"kind":"race","race":1,"rules":{"width":6,"height":5,"mines":7,"countdown":0.0,"safe_start":false,"play_on":true,"watchers":"anyone","time_limit":1800.0,"no_guess":false},"start":[3,1],"start_chosen":false,"commitment":"d1c784e8f9d34c45b03ca5a381518b0d3700526690c86427bfe7170bcc7404f3","secret":"09e7a54d87bdc1f70442027aaf1fa95b7f86589578df43e413167ae8d9dceb37","mines":[[5,1],[0,2],[5,2],[2,3],[3,3],[3,4],[4,4]],"players":["ada","bob"],"moves":[{"player":"ada","seconds":3.0,"cells":[[0,0],[0,3],[0,4],[2,4],[4,3],[5,0],[5,3],[5,4]]},{"player":"bob","seconds":3.0,"cells":[[5,1]]}],"winner":"ada","standings":[{"name":"ada","status":"cleared","place":1,"seconds":3.0,"opened":23},{"name":"bob","status":"exploded","place":null,"seconds":null,"opened":0}]}');
CREATE TABLE rooms (code TEXT PRIMARY KEY, room TEXT NOT NULL);
INSERT INTO "rooms" VALUES('F9ESZ4','{"solo":false,"rules":{"width":6,"height":5,"mines":7,"countdown":0.0,"safe_start":false,"play_on":true,"watchers":"anyone","time_limit":1800.0,"no_guess":false},"members":[{"name":"ada","bot":false,"wants_seat":true,"password":null,"tokens":["ea33b74d5554a2f031d3b25af69f0b1282c0969ef009e630cdeb9d9f6f1b2ad6"],"seated":true,"wins":1,"race":2,"away_since":null},{"name":"bob","bot":false,"wants_seat":true,"password":{"salt":"Ol5IQvq0KPdi5uKC5cFlfA==","digest":"Y1/LKXSaZ8694LljIjjqzuEVODlqcCfWOplsFprkgFQ="},"tokens":["8c7bb77a4d31d5d81655547295725a5aaf1629bd61e3b35232bcde6427358b82"],"seated":true,"wins":0,"race":2,"away_since":null}],"host":"ada","hostless_since":null,"race":{"number":2,"rules":{"width":6,"height":5,"mines":7,"countdown":0.0,"safe_start":false,"play_on":true,"watchers":"anyone","time_limit":1800.0,"no_guess":false},"secret":"digzgRpxpyNzhiZIL2HGI3lifMEk1EYYPG5NnqGlpcw=","players":["ada","bob"],"start":[2,2],"mines":[[1,0],[4,0],[5,0],[5,1],[4,3],[5,3],[5,4]],"begun":true,"over":false,"clock":{"zero":3.0,"stopped":null}}}');
INSERT INTO "rooms" VALUES('RG32XW','{"solo":true,"rules":{"width":5,"height":4,"mines":4,"countdown":5.0,"safe_start":false,"play_on":true,"watchers":"anyone","time_limit":null,"no_guess":false},"members":[{"name":"ada","bot":false,"wants_seat":true,"password":null,"tokens":["c07d582b6b8866e058c820bac03ecfe14c38cc0fcde2f6e031398d3541c71733"],"seated":true,"wins":0,"race":1,"away_since":9.0}],"host":"ada","hostless_since":null,"race":{"number":1,"rules":{"width":5,"height":4,"mines":4,"countdown":5.0,"safe_start":false,"play_on":true,"watchers":"anyone","time_limit":null,"no_guess":false},"secret":"aiHl6BIXVog11Jf7ISuGtJ5las8GQRaaC1n05ilDnyU=","players":["ada"],"start":[0,0],"mines":[[3,2],[4,2],[0,3],[3,3]],"begun":true,"over":false,"clock":{"zero":5.0,"stopped":9.0}}}');
CREATE TABLE uptime (clock REAL NOT NULL);
INSERT INTO "uptime" VALUES(9.0);
COMMIT;
