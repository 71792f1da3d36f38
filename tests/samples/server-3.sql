PRAGMA application_id = 1297301843;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE claims (name_key TEXT PRIMARY KEY, claim TEXT NOT NULL);
CREATE TABLE marks (
        code TEXT, player TEXT, x INTEGER, y INTEGER, mark TEXT NOT NULL,
        PRIMARY KEY (code, player, x, y)) WITHOUT ROWID;
CREATE TABLE moves (
        code TEXT, clock REAL, number INTEGER, move TEXT NOT NULL,
        PRIMARY KEY (code, number)) WITHOUT ROWID;
INSERT INTO "moves" VALUES('7WQZ63',126.0,1,'{"player":"ada","seconds":1.0,"cells":[[0,0],[3,2],[3,3],[4,0],[4,1],[4,2],[4,3],[5,1],[5,3],[5,4]]}');
CREATE TABLE records (
        code TEXT, race INTEGER, ended REAL NOT NULL, record TEXT NOT NULL,
        UNIQUE (code, race));
INSERT INTO "records" VALUES('7WQZ63',1,1.79852327346447253227e+09,'{"format":1,"kind":"race","race":1,"rules":{"width":6,"height":5,"mines":7,"countdown":0.0,"safe_start":false,"play_on":true,"watchers":"anyone","time_limit":1800.0,"no_guess":false,"pace":null,"seats":10,"locked":false},"start":[4,2],"start_chosen":false,"commitment":"20e75270815b6dc177d37f11a7f03b93e4042761de557d86c5b682e608e66c5e","secret":"553223a63841460d3b6aa1e68d682728f610fb1c7fd92d5fa2e81478007152de","mines":[[0,0],[1,1],[2,1],[2,2],[2,4],[3,4],[5,4]],"players":["ada","bob","cyd","dee"],"moves":[{"player":"dee","seconds":1.0,"cells":[[0,1],[0,2],[0,3],[1,0],[2,0],[2,3],[3,0],[3,1],[3,2],[3,3],[4,0],[4,4]]},{"player":"bob","seconds":2.0,"cells":[[0,1],[0,2],[0,3],[1,0],[2,0],[2,3],[3,0],[3,1],[3,2],[3,3],[4,0],[4,4]]},{"player":"ada","seconds":3.0,"cells":[[0,1],[0,2],[0,3],[1,0],[2,0],[2,3],[3,0],[3,1],[3,2],[3,3],[4,0],[4,4]]},{"player":"cyd","seconds":3.0,"cells":[[0,0]]}],"winner":"dee","standings":[{"name":"dee","status":"cleared","place":1,"seconds":1.0,"opened":23},{"name":"bob","status":"cleared","place":2,"seconds":2.0,"opened":23},{"name":"ada","status":"cleared","place":3,"seconds":3.0,"opened":23},{"name":"cyd","status":"exploded","place":null,"seconds":null,"opened":0}]}');
INSERT INTO "records" VALUES('7WQZ63',2,1.79852327346623134607e+09,'{"format":1,"kind":"race","race":2,"rules":{"width":6,"height":5,"mines":7,"countdown":0.0,"safe_start":false,"play_on":true,"watchers":"anyone","time_limit":1800.0,"no_guess":false,"pace":null,"seats":10,"locked":false},"start":[3,2],"start_chosen":false,"commitment":"614014160653db7dff96bed77acb577a5d59d979abbc28dc242d4a9826f8deb0","secret":"a8651f3fce59796168e9338b87fe1a1a45cfed925923d43f99735b0320db2ebb","mines":[[4,0],[1,1],[1,2],[5,2],[0,3],[0,4],[4,4]],"players":["ada","bob","cyd"],"moves":[{"player":"bob","seconds":1.0,"cells":[[0,0],[0,1],[0,2],[1,0],[1,3],[1,4],[2,0],[2,1],[2,2],[2,3],[2,4],[3,0],[3,1],[3,2],[5,0],[5,1],[5,3],[5,4]]},{"player":"cyd","seconds":2.0,"cells":[[0,0],[0,1],[0,2],[1,0],[1,3],[1,4],[2,0],[2,1],[2,2],[2,3],[2,4],[3,0],[3,1],[3,2],[5,0],[5,1],[5,3],[5,4]]},{"player":"ada","seconds":2.0,"cells":[[4,0]]}],"winner":"bob","standings":[{"name":"bob","status":"cleared","place":1,"seconds":1.0,"opened":23},{"name":"cyd","status":"cleared","place":2,"seconds":2.0,"opened":23},{"name":"ada","status":"exploded","place":null,"seconds":null,"opened":0}]}');
CREATE TABLE removals (name_key TEXT PRIMARY KEY);
CREATE TABLE room_index (
            code TEXT PRIMARY KEY, address TEXT NOT NULL, room_bytes INTEGER NOT NULL,
            play_bytes INTEGER NOT NULL, dormant_since REAL) WITHOUT ROWID;
INSERT INTO "room_index" VALUES('7WQZ63','',1949,0,NULL);
CREATE TABLE rooms (code TEXT PRIMARY KEY, room TEXT NOT NULL);
INSERT INTO "rooms" VALUES('7WQZ63','{"kind":"shared","rules":{"width":6,"height":5,"mines":7,"countdown":0.0,"safe_start":false,"play_on":true,"watchers":"anyone","time_limit":1800.0,"no_guess":false,"pace":null,"seats":30,"locked":true},"members":[{"name":"ada","bot":false,"wants_seat":true,"password":null,"tokens":["02ff0d71c47e2b5178f82e67e014e7f0dbb6c9aee09ed2813725e748a0721d56"],"seated":true,"race":3,"away_since":null},{"name":"bob","bot":false,"wants_seat":true,"password":null,"tokens":["18d47da513b6f190773579540e0656b3684d9b7a1a39d848fea7b3f29ca56080"],"seated":true,"race":3,"away_since":null}],"host":"ada","hostless_since":null,"race":{"number":3,"rules":{"width":6,"height":5,"mines":7,"countdown":0.0,"safe_start":false,"play_on":true,"watchers":"anyone","time_limit":1800.0,"no_guess":false,"pace":null,"seats":30,"locked":true},"secret":"opp7N2yWfGgdKIxHsYKcLiGcleqdzBHeRZUGxPEpsmM=","players":["ada","bob"],"start":[1,2],"mines":[[3,0],[5,0],[3,1],[5,2],[2,4],[3,4],[4,4]],"begun":true,"over":false,"clock":{"zero":125.0,"stopped":null}},"owner":"ada","absent":[{"name":"cyd","bot":false,"wants_seat":true,"password":null,"tokens":["96ea47d788b983cc42c1e8f11ab994f86547619544d5aafad7d19598feff198a"],"seated":false,"race":2,"away_since":5.0}],"banned":["dee"],"scores":[{"name":"ada","points":1.0,"wins":0,"races":2,"race":3},{"name":"bob","points":4.0,"wins":1,"races":2,"race":3},{"name":"cyd","points":1.0,"wins":0,"races":2,"race":2}],"previous_winner":"bob"}');
CREATE TABLE uptime (clock REAL NOT NULL);
INSERT INTO "uptime" VALUES(125.0);
COMMIT;
