<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="zh">
<page><title>Template:消歧义</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>这是一个消歧义页。__DISAMBIG__</text></revision></page>
<page><title>Template:About</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'></text></revision></page>
<page><title>苹果</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>{{about|水果}}
'''苹果'''是蔷薇科苹果属落叶乔木的果实，味道酸甜，是常见的水果。
== 栽培 ==
苹果喜欢冷凉的气候。</text></revision></page>
<page><title>苹果 (消歧义)</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''苹果'''可以指：
* [[苹果]]，一种水果
* [[苹果公司]]，一家科技公司
* [[苹果 (电影)]]
== 参见 ==
* [[梨]]
__DISAMBIG__</text></revision></page>
<page><title>苹果公司</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''苹果公司'''是一家美国科技公司，设计手机、电脑和软件。</text></revision></page>
<page><title>梨</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''梨'''是蔷薇科梨属落叶乔木的果实，多汁，是常见的水果。</text></revision></page>
<page><title>桃</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''桃'''是蔷薇科落叶乔木的果实，果肉味甜，是夏季的水果。</text></revision></page>
<page><title>微軟</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''微軟'''是一家美國科技公司，開發電腦軟體和作業系統。</text></revision></page>
<page><title>Microsoft</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>#重定向 [[微軟]]</text></revision></page>
<page><title>谷歌</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''谷歌'''是一家美国科技公司，提供搜索引擎和手机软件。</text></revision></page>
<page><title>小米</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''小米'''可以指：
* [[粟]]，一种谷物
* [[小米公司]]，一家科技公司
{{消歧义}}</text></revision></page>
<page><title>粟</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''粟'''是禾本科的一年生作物，籽实去壳后称小米。</text></revision></page>
<page><title>小米公司</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''小米公司'''是一家中国科技公司，制造手机和电脑。</text></revision></page>
<page><title>DNA</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''DNA'''是携带遗传信息的分子。</text></revision></page>
<page><title>样例1</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例1'''是第1个用于测试分批的条目。</text></revision></page>
<page><title>样例2</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例2'''是第2个用于测试分批的条目。</text></revision></page>
<page><title>样例3</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例3'''是第3个用于测试分批的条目。</text></revision></page>
<page><title>样例4</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例4'''是第4个用于测试分批的条目。</text></revision></page>
<page><title>样例5</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例5'''是第5个用于测试分批的条目。</text></revision></page>
<page><title>样例6</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例6'''是第6个用于测试分批的条目。</text></revision></page>
<page><title>样例7</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例7'''是第7个用于测试分批的条目。</text></revision></page>
<page><title>样例8</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例8'''是第8个用于测试分批的条目。</text></revision></page>
<page><title>样例9</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例9'''是第9个用于测试分批的条目。</text></revision></page>
<page><title>样例10</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例10'''是第10个用于测试分批的条目。</text></revision></page>
<page><title>样例11</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例11'''是第11个用于测试分批的条目。</text></revision></page>
<page><title>样例12</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例12'''是第12个用于测试分批的条目。</text></revision></page>
<page><title>样例13</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例13'''是第13个用于测试分批的条目。</text></revision></page>
<page><title>样例14</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例14'''是第14个用于测试分批的条目。</text></revision></page>
<page><title>样例15</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例15'''是第15个用于测试分批的条目。</text></revision></page>
<page><title>样例16</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例16'''是第16个用于测试分批的条目。</text></revision></page>
<page><title>样例17</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例17'''是第17个用于测试分批的条目。</text></revision></page>
<page><title>样例18</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例18'''是第18个用于测试分批的条目。</text></revision></page>
<page><title>样例19</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例19'''是第19个用于测试分批的条目。</text></revision></page>
<page><title>样例20</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例20'''是第20个用于测试分批的条目。</text></revision></page>
<page><title>样例21</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例21'''是第21个用于测试分批的条目。</text></revision></page>
<page><title>样例22</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例22'''是第22个用于测试分批的条目。</text></revision></page>
<page><title>样例23</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例23'''是第23个用于测试分批的条目。</text></revision></page>
<page><title>样例24</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例24'''是第24个用于测试分批的条目。</text></revision></page>
<page><title>样例25</title><revision><timestamp>2026-01-01T00:00:00Z</timestamp><contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format><text xml:space='preserve'>'''样例25'''是第25个用于测试分批的条目。</text></revision></page></mediawiki>
