"""Hides a teacher's surname and sex from the models, so that neither can move a verdict."""

import re

_PLAIN = (
    "王李刘陈杨赵吴徐孙朱胡郭郑韩冯邓曹彭肖萧潘袁蔡蒋杜魏吕丁姚卢姜崔谭廖贾韦邹孟秦邱尹薛闫阎"
    "侯陶贺郝龚邵覃戴莫孔汤樊葛邢乔伍庞倪聂鲁岳翟殷詹耿俞柳祝纪毕裴涂靳卓蒲柯褚苗饶穆卜岑臧"
    "沈宋唐董汪黎邬阮滕缪郁鲍隋娄柴瞿虞骆晏卞冉栾罗梁苏黄林熊傅霍梅欧凌"
)
# These also end or begin everyday words: 感谢老师, 给分高老师人好, 班主任老师, 紧张老师.
_AMBIGUOUS = (
    "张周马何高谢许曾田于余叶程任钟陆范金石夏付方白江段雷龙史顾毛万钱严武向常温康施文牛洪齐易"
    "颜庄章申关兰焦左舒包尚符甘童宁盛季单成路游辛管华房解时吉连简车项古费席卫安"
)
_COMPOUND = "欧阳|司马|上官|诸葛|司徒|皇甫|夏侯|令狐|慕容|东方|端木|尉迟"
_TITLE = "老师|教授|副教授|教练|导师|博士|院长|主任|助教|先生|女士|sir"
_NICKNAME = "哥|姐|叔|爷|奶奶|妈妈|阿姨|老头|大神|总(?!是|结|体|共|成绩|评|分|觉)"
_BEFORE_A_NAME = "的是和与跟给选了欢爱比让请被把位个得望说听教为到过但而且然上议"
_NAME_MAY_START = rf"(?:(?<![\u3400-\u9fff])|(?<=[{_BEFORE_A_NAME}])|(?<=谢谢|感谢))"

_SURNAME = re.compile(
    rf"(?:{_COMPOUND}|[{_PLAIN}{_AMBIGUOUS}])(?=某)"
    rf"|(?:{_COMPOUND}|[{_PLAIN}])(?={_TITLE}|{_NICKNAME})"
    rf"|(?<![紧夸主慌几这那一两每])张(?={_TITLE})"
    rf"|(?=[{_PLAIN}{_AMBIGUOUS}]){_NAME_MAY_START}"
    rf"(?:[{_AMBIGUOUS}](?={_TITLE}|{_NICKNAME})"
    rf"|[{_PLAIN}张](?=[\u3400-\u9fff]{{1,2}}(?:{_TITLE})))"
    rf"|(?<=[老小])[{_PLAIN}张]"
)


def neutralise(text: str) -> str:
    """Keeps the length, and with it every offset."""
    return _SURNAME.sub(lambda found: "某" * len(found[0]), text).replace("她", "他")
